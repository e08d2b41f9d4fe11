#include "geometry/crossings.hpp"

#include "geometry/box.hpp"
#include "geometry/polyline.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace diorama {
namespace {

/// Whether a point lies left of a line, given their cross product. A tie is broken as if the point had moved by
/// `nudge` times (e, e squared) for a tiny e: simulation of simplicity (Edelsbrunner and Muecke, 1990).
bool is_left(double cross_product, Vec2 line, double nudge) {
    if (cross_product != 0) return cross_product > 0;
    return nudge * (line.y != 0 ? -line.y : line.x) > 0;
}

/// Consecutive segments lie close together, so boxes round runs of them make a search tree without any sorting.
class CrossingSearch {
public:
    CrossingSearch(const std::vector<Vec2>& points, bool closed)
        : points_(points), segments_(segment_count(points.size(), closed)),
          leaves_(std::bit_ceil(segments_ / leaf_size + 1)), boxes_(2 * leaves_) {
        for (std::size_t i = 0; i < segments_; ++i) boxes_[leaves_ + i / leaf_size].add(box_of(i));
        for (std::size_t node = 2 * leaves_ - 1; node > 1; --node) boxes_[node / 2].add(boxes_[node]);
    }

    std::vector<Crossing> run() && {
        compare_nodes(1, 1);
        return std::move(found_);
    }

private:
    static constexpr std::size_t leaf_size = 16;

    [[nodiscard]] std::size_t next(std::size_t point) const { return point + 1 == points_.size() ? 0 : point + 1; }

    [[nodiscard]] Box2 box_of(std::size_t segment) const {
        const Vec2 from = points_[segment];
        const Vec2 to = points_[next(segment)];
        return {glm::min(from, to), glm::max(from, to)};
    }

    /// Both nodes are on one level, and `early` is not after `late`.
    void compare_nodes(std::size_t early, std::size_t late) {
        if (!boxes_[early].overlaps(boxes_[late])) return;
        if (early >= leaves_) return compare_leaves(early, late);
        for (const std::size_t early_child : {2 * early, 2 * early + 1})
            for (const std::size_t late_child : {2 * late, 2 * late + 1})
                if (early_child <= late_child) compare_nodes(early_child, late_child);
    }

    void compare_leaves(std::size_t early, std::size_t late) {
        const std::size_t early_begin = (early - leaves_) * leaf_size;
        const std::size_t late_begin = (late - leaves_) * leaf_size;
        const std::size_t late_end = std::min(late_begin + leaf_size, segments_);
        for (std::size_t i = early_begin; i < std::min(early_begin + leaf_size, segments_); ++i) {
            const Box2 box = box_of(i);
            if (!box.overlaps(boxes_[late])) continue;
            for (std::size_t j = std::max(late_begin, i + 2); j < late_end; ++j)
                if (next(j) != i && box.overlaps(box_of(j))) compare_segments(i, j);
        }
    }

    void compare_segments(std::size_t i, std::size_t j) {
        const auto shares = segments_cross(points_[i], points_[next(i)], points_[j], points_[next(j)]);
        if (!shares) return;
        found_.push_back({points_[i] + shares->x * (points_[next(i)] - points_[i]), {i, shares->x}, {j, shares->y}});
        crossing_limit.enforce(static_cast<double>(found_.size()));
    }

    const std::vector<Vec2>& points_;
    std::size_t segments_;
    std::size_t leaves_;
    std::vector<Box2> boxes_; ///< A heap: node n has the children 2n and 2n + 1.
    std::vector<Crossing> found_;
};

} // namespace

std::optional<Vec2> segments_cross(Vec2 a0, Vec2 a1, Vec2 b0, Vec2 b1) {
    const Vec2 a = a1 - a0;
    const Vec2 b = b1 - b0;
    const double b0_side = cross(a, b0 - a0);
    const double b1_side = cross(a, b1 - a0);
    if (is_left(b0_side, a, 1) == is_left(b1_side, a, 1)) return std::nullopt;
    const double a0_side = cross(b, a0 - b0);
    const double a1_side = cross(b, a1 - b0);
    if (is_left(a0_side, b, -1) == is_left(a1_side, b, -1)) return std::nullopt;
    return Vec2{a0_side / (a0_side - a1_side), b0_side / (b0_side - b1_side)};
}

std::vector<Crossing> self_crossings(const std::vector<Vec2>& points, bool closed) {
    std::vector<Crossing> crossings = CrossingSearch(points, closed).run();
    std::ranges::sort(crossings, {}, [](const Crossing& crossing) {
        return std::tuple(crossing.first.segment, crossing.first.share, crossing.second.segment);
    });
    return crossings;
}

} // namespace diorama
