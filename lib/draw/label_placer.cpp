#include "draw/label_placer.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

/// The squares of the grid that the part of `box` within `area` touches.
std::vector<std::pair<int, int>> squares_under(const Box2& box, const Box2& area) {
    constexpr double side_px = 32;
    if (!box.overlaps(area)) return {};
    const glm::ivec2 low(glm::floor(glm::max(box.low, area.low) / side_px));
    const glm::ivec2 high(glm::floor(glm::min(box.high, area.high) / side_px));
    std::vector<std::pair<int, int>> squares;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x) squares.emplace_back(x, y);
    return squares;
}

} // namespace

void LabelPlacer::keep_clear(const Box2& box) {
    for (const auto& square : squares_under(box, area_)) taken_[square].push_back(box);
}

bool LabelPlacer::is_free(const Box2& box) const {
    if (!area_.contains(box.low) || !area_.contains(box.high)) return false;
    return std::ranges::none_of(squares_under(box, area_), [&](const auto& square) {
        const auto found = taken_.find(square);
        return found != taken_.end() &&
               std::ranges::any_of(found->second, [&](const Box2& other) { return box.overlaps(other); });
    });
}

bool LabelPlacer::place(std::string_view words, Vec2 at, std::span<const Vec2> sides, double gap, Lettering lettering) {
    const Vec2 half = Vec2(label_width(words, lettering.size) + lettering.size / 6, lettering.size) / 2.0;
    lettering.anchor = Anchor::middle;
    for (const Vec2 side : sides) {
        const Vec2 centre = at + side * (glm::dot(glm::abs(side), half) + gap);
        const Box2 box{centre - half, centre + half};
        if (!is_free(box)) continue;
        keep_clear(box);
        figure_.label(centre + Vec2(0, lettering.size / 3), words, lettering);
        return true;
    }
    return false;
}

bool LabelPlacer::place(std::string_view words, Vec2 at, double gap, const Lettering& lettering) {
    static const std::array<Vec2, 8> sides{
        {{0.8, -0.6}, {-0.8, -0.6}, {0.8, 0.6}, {-0.8, 0.6}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
    return place(words, at, sides, gap, lettering);
}

} // namespace diorama
