#include "extract/ruler.hpp"

#include "geometry/polyline.hpp"

#include <algorithm>

namespace diorama::extract {

Ruler::Ruler(Line line) : line_(std::move(line)), distances_(distances_along(line_.points, line_.closed)) {
    std::vector<Box3> boxes(distances_.size() - 1);
    for (std::size_t segment = 0; segment < boxes.size(); ++segment) {
        boxes[segment].add(Vec3(line_.points[segment], 0));
        boxes[segment].add(Vec3(line_.points[(segment + 1) % line_.points.size()], 0));
    }
    tree_ = BoxTree(boxes);
}

Foot Ruler::nearest(Vec2 point) const {
    Foot best = foot_on(0, point);
    tree_.search_near(Vec3(point, 0), best.off * best.off, [&](std::size_t segment) {
        if (const Foot foot = foot_on(segment, point); foot.off < best.off) best = foot;
        return best.off * best.off;
    });
    return best;
}

std::vector<Foot> Ruler::feet_of(Vec2 point, double reach) const {
    std::vector<Foot> near;
    tree_.search_near(Vec3(point, 0), reach * reach, [&](std::size_t segment) {
        if (const Foot foot = foot_on(segment, point); foot.off <= reach) near.push_back(foot);
        return reach * reach;
    });
    std::ranges::sort(near, {}, [](const Foot& foot) { return std::pair(foot.off, foot.along); });
    std::vector<Foot> feet;
    for (const Foot& foot : near)
        if (std::ranges::all_of(feet, [&](const Foot& kept) { return between(foot, kept) > 3 * reach; }))
            feet.push_back(foot);
    return feet;
}

Foot Ruler::foot_on(std::size_t segment, Vec2 point) const {
    const Vec2 from = line_.points[segment];
    const Vec2 to = line_.points[(segment + 1) % line_.points.size()];
    const double share = nearest_share(point, from, to);
    Foot foot{glm::mix(distances_[segment], distances_[segment + 1], share),
              glm::distance(point, glm::mix(from, to, share)), segment};
    // Points beyond the end of an open line keep their order.
    if (!line_.closed && segment == 0 && share == 0) foot.along -= foot.off;
    if (!line_.closed && segment + 2 == distances_.size() && share == 1) foot.along += foot.off;
    return foot;
}

double Ruler::between(const Foot& a, const Foot& b) const {
    const double apart = std::abs(a.along - b.along);
    return line_.closed ? std::min(apart, length() - apart) : apart;
}

} // namespace diorama::extract
