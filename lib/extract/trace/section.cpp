#include "extract/trace/section.hpp"

#include <array>

namespace diorama::extract {
namespace {

double lightness_at(const Image& grey, Vec2 at) {
    const Pixel last(grey.width - 1, grey.height - 1);
    at = glm::clamp(at, Vec2(0), Vec2(last));
    const Pixel low(at);
    const Pixel high = glm::min(low + 1, last);
    const Vec2 share = at - Vec2(low);
    const auto in_row = [&](int y) { return glm::mix<double>(grey.row(y)[low.x], grey.row(y)[high.x], share.x); };
    return glm::mix(in_row(low.y), in_row(high.y), share.y);
}

/// How far beyond `rough` the lightness passes half way from the road's to that of its surroundings.
double edge_shift(const Surface& surface, Vec2 rough, Vec2 outward) {
    constexpr double step = 0.75;
    constexpr int middle = 2;
    std::array<double, 2 * middle + 1> rise{};
    for (int index = 0; index < std::ssize(rise); ++index)
        rise[index] =
            (surface.outlined ? -1 : 1) * lightness_at(*surface.shade, rough + (index - middle) * step * outward);
    const auto road = std::min_element(rise.begin(), rise.begin() + middle + 1);
    const auto beyond = std::max_element(rise.begin() + middle, rise.end());
    const double half = (*road + *beyond) / 2;
    for (auto before = road; before < beyond; ++before)
        if (before[0] < half && before[1] >= half)
            return step *
                   (static_cast<double>(before - rise.begin() - middle) + (half - before[0]) / (before[1] - before[0]));
    return 0;
}

double edge_distance(const Surface& surface, Vec2 at, Vec2 outward, double reach) {
    int steps = 1;
    for (; covers(surface.mask, at + static_cast<double>(steps) * outward); ++steps)
        if (steps >= reach) return reach;
    const double rough = steps - 0.5;
    return rough + (surface.shade ? edge_shift(surface, at + rough * outward, outward) : 0);
}

} // namespace

Section section_at(const Surface& surface, Vec2 at, Vec2 normal, double reach) {
    if (!covers(surface.mask, at)) return {};
    return {edge_distance(surface, at, normal, reach), edge_distance(surface, at, -normal, reach)};
}

Section clearance_at(const Surface& surface, Vec2 at, Vec2 normal, double reach) {
    Section nearest = section_at(surface, at, normal, reach);
    if (nearest.width() == 0 || normal == Vec2(0)) return nearest;
    for (const double skew : {-0.9, -0.55, -0.25, 0.25, 0.55, 0.9}) {
        const Vec2 way = glm::normalize(normal + skew * perpendicular(normal));
        // The least of several measures would lean towards the noise, were it not for this slack.
        constexpr double slack_px = 0.5;
        nearest.ahead = std::min(nearest.ahead, edge_distance(surface, at, way, nearest.ahead) + slack_px);
        nearest.behind = std::min(nearest.behind, edge_distance(surface, at, -way, nearest.behind) + slack_px);
    }
    return nearest;
}

double narrowest_at(const Surface& surface, Vec2 at, Vec2 normal, double reach) {
    double narrowest = 2 * reach;
    for (const double skew : {-0.5, -0.25, 0.0, 0.25, 0.5})
        narrowest = std::min(
            narrowest, section_at(surface, at, unit_or(normal + skew * perpendicular(normal), normal), reach).width());
    return narrowest;
}

} // namespace diorama::extract
