// A sweep up the face cuts it into trapezoids. Between two heights at which it has a corner or a crossing, the sides
// keep their order from left to right, and the winding number tells which gaps between them are inside.
#include "wire/model/crossed_faces.hpp"

#include "geometry/box_tree.hpp"
#include "geometry/crossings.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace diorama::wire {
namespace {

constexpr Limit sweep_step_limit{"steps to fill polygons that cross themselves", 20'000'000};

/// The normal of the largest triangle, if another one lies folded back over it.
std::optional<Vec3> normal_if_folded(std::span<const Vec3> corners, std::span<const Triangle> triangles) {
    const auto normal_of = [&](const Triangle& triangle) {
        return glm::cross(corners[triangle[1]] - corners[triangle[0]], corners[triangle[2]] - corners[triangle[0]]);
    };
    Vec3 largest(0);
    for (const Triangle& triangle : triangles)
        if (const Vec3 normal = normal_of(triangle); length_squared(normal) > length_squared(largest)) largest = normal;
    constexpr double least_share = 1e-4;   // of that area; rounding can turn a thinner triangle over
    constexpr double folded_cosine = 0.95; // a face that is bent by less is a surface in space
    const auto is_folded = [&](const Triangle& triangle) {
        const Vec3 normal = normal_of(triangle);
        const double against = -glm::dot(normal, largest);
        return against > least_share * length_squared(largest) &&
               against > folded_cosine * glm::length(normal) * glm::length(largest);
    };
    return std::ranges::any_of(triangles, is_folded) ? std::optional(largest) : std::nullopt;
}

/// Those of the corners and of the crossings, in rising order.
std::vector<double> sweep_heights(std::vector<Vec2> outline) {
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    if (outline.size() > 1 && outline.front() == outline.back()) outline.pop_back();
    std::vector<double> heights(outline.size());
    std::ranges::transform(outline, heights.begin(), [](Vec2 corner) { return corner.y; });
    for (const Crossing& crossing : self_crossings(outline, true)) heights.push_back(crossing.position.y);
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());
    return heights;
}

/// A side has the number of the corner at which it starts.
class TrapezoidSweep {
public:
    explicit TrapezoidSweep(std::vector<Vec2> outline) : outline_(std::move(outline)) {}

    [[nodiscard]] std::vector<OutlinePoint> cover(std::size_t& steps) && {
        std::vector<std::uint32_t> waiting(outline_.size());
        std::iota(waiting.begin(), waiting.end(), 0U);
        const auto bottom_of = [&](std::uint32_t side) { return std::min(from(side).y, to(side).y); };
        std::ranges::stable_sort(waiting, std::greater(), bottom_of);
        const std::vector<double> heights = sweep_heights(outline_);
        std::vector<std::uint32_t> sides;
        for (std::size_t at = 0; at < heights.size(); ++at) {
            const double y = heights[at];
            for (; !waiting.empty() && bottom_of(waiting.back()) <= y; waiting.pop_back())
                sides.push_back(waiting.back());
            std::erase_if(sides, [&](std::uint32_t side) { return std::max(from(side).y, to(side).y) <= y; });
            const double middle = (y + heights[std::min(at + 1, heights.size() - 1)]) / 2;
            std::ranges::sort(sides, {}, [&](std::uint32_t side) {
                return std::pair(glm::mix(from(side).x, to(side).x, point_at(side, middle).share), side);
            });
            sweep_step_limit.enforce(static_cast<double>(steps += sides.size()), "triangulate the model");
            go_on_from(y, sides);
        }
        return std::move(triangles_);
    }

private:
    using Gap = std::pair<std::uint32_t, std::uint32_t>; ///< The sides to its left and right.

    [[nodiscard]] Vec2 from(std::uint32_t side) const { return outline_[side]; }
    [[nodiscard]] Vec2 to(std::uint32_t side) const { return outline_[(side + 1) % outline_.size()]; }
    [[nodiscard]] OutlinePoint point_at(std::uint32_t side, double y) const {
        return {side, (y - from(side).y) / (to(side).y - from(side).y)};
    }

    /// Ends the trapezoids whose sides are no longer neighbours round the inside, and starts new ones.
    void go_on_from(double y, std::span<const std::uint32_t> sides) {
        std::map<Gap, double> going_on;
        int winding = 0;
        std::uint32_t left = 0;
        for (const std::uint32_t side : sides) {
            if (winding == 0) left = side;
            winding += to(side).y > from(side).y ? 1 : -1;
            if (winding == 0 && !going_on.insert(open_.extract({left, side})).inserted) going_on[{left, side}] = y;
        }
        for (const auto& [gap, bottom] : open_)
            triangles_.insert(triangles_.end(),
                              {point_at(gap.first, bottom), point_at(gap.second, bottom), point_at(gap.second, y),
                               point_at(gap.first, bottom), point_at(gap.second, y), point_at(gap.first, y)});
        open_ = std::move(going_on);
    }

    std::vector<Vec2> outline_;
    std::map<Gap, double> open_; ///< With the height at which each began.
    std::vector<OutlinePoint> triangles_;
};

} // namespace

std::vector<OutlinePoint> CrossedFaces::cover(std::span<const Vec3> corners, std::span<const Triangle> triangles) {
    const std::optional<Vec3> normal = normal_if_folded(corners, triangles);
    if (!normal) return {};
    const int facing = longest_axis({Vec3(0), glm::abs(*normal)});
    std::vector<Vec2> outline;
    outline.reserve(corners.size());
    for (const Vec3& corner : corners)
        outline.emplace_back(corner[(facing + 1) % 3], corner[(facing + 2) % 3] * ((*normal)[facing] < 0 ? -1 : 1));
    return TrapezoidSweep(std::move(outline)).cover(steps_);
}

} // namespace diorama::wire
