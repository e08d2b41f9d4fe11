#include "plant/picture/limb_outline.hpp"

#include <array>

namespace diorama::plant {
namespace {

/// One outline would pinch or fold at a turn of more than 40 degrees, as where a limb comes towards the viewer.
constexpr double sharp_turn_cosine = 0.77;
constexpr Vec2 up_the_page{0, -1};
/// The cosines and sines that make a half circle of six sides, without its ends.
constexpr std::array<Vec2, 5> half_circle{{{0.866, 0.5}, {0.5, 0.866}, {0, 1}, {-0.5, 0.866}, {-0.866, 0.5}}};

/// Taken over the wood's own thickness, or the outline of a thick bend would fold over.
Vec2 direction_at(std::span<const LimbJoint> stretch, std::size_t index) {
    const LimbJoint& here = stretch[index];
    if (here.is_foot) return up_the_page;
    const auto is_near = [&](std::size_t other) {
        return glm::distance(stretch[other].centre, here.centre) <= here.radius;
    };
    std::size_t before = index;
    std::size_t after = index;
    while (before > 0 && is_near(before)) --before;
    while (after + 1 < stretch.size() && is_near(after)) ++after;
    return unit_or(stretch[after].centre - stretch[before].centre, up_the_page);
}

std::vector<Vec2> outline_of(std::span<const LimbJoint> stretch, bool ends_in_cut) {
    std::vector<Vec2> sides;
    sides.reserve(stretch.size());
    for (std::size_t index = 0; index < stretch.size(); ++index)
        sides.push_back(perpendicular(direction_at(stretch, index)) * stretch[index].radius);
    std::vector<Vec2> points;
    points.reserve(2 * (stretch.size() + half_circle.size()));
    const auto round_off = [&](const LimbJoint& end, const Vec2& side) {
        const std::size_t stride = end.radius > 2 ? 1 : 2; // a small end needs few corners
        for (std::size_t corner = stride - 1; corner < half_circle.size(); corner += stride)
            points.push_back(end.centre + side * half_circle[corner].x - perpendicular(side) * half_circle[corner].y);
    };
    for (std::size_t index = 0; index < stretch.size(); ++index) points.push_back(stretch[index].centre + sides[index]);
    if (!ends_in_cut) round_off(stretch.back(), sides.back());
    for (std::size_t index = stretch.size(); index-- > 0;) points.push_back(stretch[index].centre - sides[index]);
    round_off(stretch.front(), -sides.front());
    return points;
}

bool turns_sharply(const LimbJoint& before, const LimbJoint& at, const LimbJoint& after) {
    return glm::dot(unit_or(at.centre - before.centre, Vec2{0}), unit_or(after.centre - at.centre, Vec2{0})) <
           sharp_turn_cosine;
}

} // namespace

std::vector<std::vector<Vec2>> limb_outlines(std::span<const LimbJoint> limb, bool ends_in_cut) {
    std::vector<std::vector<Vec2>> outlines;
    for (std::size_t first = 0, last = 1; last < limb.size(); ++last) {
        const bool is_end = last + 1 == limb.size();
        if (!is_end && !turns_sharply(limb[last - 1], limb[last], limb[last + 1])) continue;
        outlines.push_back(outline_of(limb.subspan(first, last - first + 1), is_end && ends_in_cut));
        first = last;
    }
    return outlines;
}

} // namespace diorama::plant
