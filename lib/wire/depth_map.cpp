#include "wire/depth_map.hpp"

#include <bit>
#include <cstring>

namespace diorama::wire {
namespace {

/// Pixels round the screen's bounds: room for the facets that reach past them, and for a line's neighbours.
constexpr double border_px = 5;

/// A facet seen nearly edge on is set back no further than this behind its farthest corner, in pixels' widths.
/// Further, and lines would show through it; less, and facets smaller than a pixel would hide their neighbours' edges.
constexpr double greatest_setback_px = 4;

/// A gap between hidden stretches that is shorter than this comes from facets that no pixel recorded.
constexpr double finest_px = 0.5;

int ceil_to_int(double value) {
    return static_cast<int>(std::ceil(value));
}

/// A side of a facet, from its upper end. The two facets that share it get the same crossings, so none leaves a gap.
class Side {
public:
    Side(const Vec3& top, const Vec3& bottom)
        : top_(top), x_per_y_((bottom.x - top.x) / std::max(bottom.y - top.y, 1e-30)) {}
    [[nodiscard]] double x_at(double y) const { return top_.x + (y - top_.y) * x_per_y_; }

private:
    Vec2 top_;
    double x_per_y_;
};

} // namespace

DepthMap::DepthMap(const Screen& screen) : screen_(screen), origin_(glm::floor(screen.bounds().low) - border_px + 0.5) {
    const Vec2 size = glm::ceil(screen.bounds().high + border_px - origin_) + 1.0;
    width_ = static_cast<std::ptrdiff_t>(size.x);
    pixels_.resize(static_cast<std::size_t>(size.x * size.y));
    screen.for_each_facet([&](std::uint32_t number, const Facet& facet) { fill(number, facet); });
}

inline void DepthMap::fill(std::uint32_t number, Facet facet) {
    for (Vec3& corner : facet) corner -= Vec3(origin_, 0);
    // Ranking the corners by height takes no branches, as swapping them would.
    const std::size_t first_over_second = facet[0].y <= facet[1].y ? 1 : 0;
    const std::size_t first_over_third = facet[0].y <= facet[2].y ? 1 : 0;
    const std::size_t second_over_third = facet[1].y <= facet[2].y ? 1 : 0;
    Facet ranked;
    ranked[2 - first_over_second - first_over_third] = facet[0];
    ranked[1 + first_over_second - second_over_third] = facet[1];
    ranked[first_over_third + second_over_third] = facet[2];
    const auto& [top, middle, bottom] = ranked;
    const int first_row = ceil_to_int(top.y);
    const int end_row = ceil_to_int(bottom.y);
    const Vec3 normal = glm::cross(middle - top, bottom - top);
    if (first_row == end_row || std::abs(normal.z) < 1e-12) return;

    const Vec2 slope = Vec2(normal) / -normal.z;
    const double at_top = top.z - std::abs(slope.x) - std::abs(slope.y);
    const double floor = std::min({top.z, middle.z, bottom.z}) / (1 + greatest_setback_px * screen_.pixel_depth());
    const Side long_side(top, bottom);
    const std::array short_sides{Side(top, middle), Side(middle, bottom)};
    Pixel* row = pixels_.data() + first_row * width_;
    for (int y = first_row; y < end_row; ++y, row += width_) {
        const double long_x = long_side.x_at(y);
        const double short_x = short_sides[y < middle.y ? 0 : 1].x_at(y);
        const int end = ceil_to_int(std::max(long_x, short_x));
        const double at_row = at_top + (y - top.y) * slope.y - top.x * slope.x;
        for (int x = ceil_to_int(std::min(long_x, short_x)); x < end; ++x) {
            const auto nearness = static_cast<float>(std::max(at_row + x * slope.x, floor));
            if (nearness > row[x].nearness) row[x] = {nearness, number};
        }
    }
}

void DepthMap::find_hidden(const Segment& segment, Cover& hidden) const {
    const Vec3 way = segment.to - segment.from;
    const bool is_steep = std::abs(way.y) > std::abs(way.x);
    const int count = 1 + static_cast<int>(std::max(std::abs(way.x), std::abs(way.y)));
    const double share = 1.0 / count;
    hidden.reset(finest_px * share);

    // Along the line the nearest pixel is read, and across it the two that it passes between.
    const std::ptrdiff_t across = is_steep ? 1 : width_;
    const Vec3 step = way * share;
    Vec3 sample = segment.from + step / 2.0 + Vec3((is_steep ? Vec2(0, 0.5) : Vec2(0.5, 0)) - origin_, 0);
    std::array<std::uint32_t, 2> tested{UINT32_MAX, UINT32_MAX};
    int run_start = 0;
    for (int index = 0; index < count; ++index, sample += step) {
        const Pixel* const pixel =
            &pixels_[static_cast<std::size_t>(static_cast<int>(sample.y) * width_ + static_cast<int>(sample.x))];
        if (std::min(pixel[0].nearness, pixel[across].nearness) > sample.z * (1 + nearness_tolerance)) continue;
        if (run_start < index) hidden.add({run_start * share, index * share});
        run_start = index + 1;
        for (const Pixel& beside : {pixel[0], pixel[across]}) {
            if (beside.facet == tested[0] || beside.facet == tested[1] || beside.nearness == 0) continue;
            tested = {beside.facet, tested[0]};
            if (const auto span = hidden_span(segment, screen_.facet(beside.facet))) hidden.add(*span);
        }
    }
    if (run_start < count) hidden.add({run_start * share, 1});
}

} // namespace diorama::wire
