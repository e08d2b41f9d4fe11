#include "geometry/crossings.hpp"

#include "geometry/polyline.hpp"
#include "geometry/run_tree.hpp"

#include <algorithm>
#include <tuple>

namespace diorama {
namespace {

/// Whether a point lies left of a line, given their cross product. A tie is broken as if the point had moved by
/// `nudge` times (e, e squared) for a tiny e: simulation of simplicity (Edelsbrunner and Muecke, 1990).
bool is_left(double cross_product, Vec2 line, double nudge) {
    if (cross_product != 0) return cross_product > 0;
    return nudge * (line.y != 0 ? -line.y : line.x) > 0;
}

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

std::vector<Crossing> first_crossings(const std::vector<Vec2>& points, bool closed, std::size_t most) {
    const std::size_t segments = segment_count(points.size(), closed);
    const auto end_of = [&](std::size_t segment) { return points[segment + 1 == points.size() ? 0 : segment + 1]; };
    const auto box_of = [&](std::size_t i) {
        return Box2{glm::min(points[i], end_of(i)), glm::max(points[i], end_of(i))};
    };
    const RunTree<Vec2> tree(segments, box_of);

    std::vector<Crossing> found;
    for (std::size_t first = 0; first < segments && found.size() < most; first += tree.run_size) {
        const Box2& run = tree.box_of_run(first);
        tree.search(run, first + 2, [&](std::size_t j) {
            const Box2 box = box_of(j);
            if (!box.overlaps(run)) return true;
            for (std::size_t i = first; i < first + tree.run_size && i + 2 <= j; ++i) {
                if ((i == 0 && j + 1 == points.size()) || !box.overlaps(box_of(i))) continue;
                if (const auto shares = segments_cross(points[i], end_of(i), points[j], end_of(j)))
                    found.push_back({points[i] + shares->x * (end_of(i) - points[i]), {i, shares->x}, {j, shares->y}});
            }
            return true;
        });
    }
    std::ranges::sort(found, {}, [](const Crossing& crossing) {
        return std::tuple(crossing.first.segment, crossing.first.share, crossing.second.segment);
    });
    found.resize(std::min(found.size(), most));
    return found;
}

std::vector<Crossing> self_crossings(const std::vector<Vec2>& points, bool closed) {
    std::vector<Crossing> crossings = first_crossings(points, closed, crossing_limit.most + 1);
    crossing_limit.enforce(static_cast<double>(crossings.size()));
    return crossings;
}

} // namespace diorama
