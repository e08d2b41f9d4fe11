#include "extract/point_index.hpp"

#include <algorithm>

namespace diorama::extract {

PointIndex::PointIndex(std::vector<Vec2> points) : points_(std::move(points)) {
    std::vector<Box3> boxes;
    boxes.reserve(points_.size());
    for (const Vec2 point : points_) boxes.push_back({Vec3(point, 0), Vec3(point, 0)});
    tree_ = BoxTree(boxes);
}

std::vector<std::size_t> PointIndex::nearest(Vec2 to, std::size_t count,
                                             const std::function<bool(std::size_t)>& eligible) const {
    constexpr double anywhere = std::numeric_limits<double>::max();
    std::vector<std::pair<double, std::size_t>> best;
    tree_.search_near(Vec3(to, 0), anywhere, [&](std::size_t index) {
        if (!eligible || eligible(index)) {
            const std::pair found(length_squared(points_[index] - to), index);
            best.insert(std::ranges::upper_bound(best, found), found);
            if (best.size() > count) best.pop_back();
        }
        return best.size() < count ? anywhere : best.back().first;
    });
    std::vector<std::size_t> indices;
    indices.reserve(best.size());
    for (const auto& found : best) indices.push_back(found.second);
    return indices;
}

} // namespace diorama::extract
