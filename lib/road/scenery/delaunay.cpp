#include "road/scenery/delaunay.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

using Long = glm::vec<2, std::int64_t>;
__extension__ using Wide = __int128;

constexpr std::uint32_t no_side = UINT32_MAX;
constexpr int grid_bits = 28; // the test for a circle multiplies four differences

std::uint32_t next(std::uint32_t side) {
    return side % 3 == 2 ? side - 2 : side + 1;
}

std::uint32_t previous(std::uint32_t side) {
    return side % 3 == 0 ? side + 2 : side - 1;
}

std::int64_t exact_cross(Long a, Long b) {
    return a.x * b.y - a.y * b.x;
}

std::int64_t exact_square(Long a) {
    return a.x * a.x + a.y * a.y;
}

/// Whether the origin lies inside the circle through a counter-clockwise triangle.
bool circle_holds_origin(Long a, Long b, Long c) {
    return Wide{exact_square(a)} * exact_cross(b, c) + Wide{exact_square(b)} * exact_cross(c, a) +
               Wide{exact_square(c)} * exact_cross(a, b) >
           0;
}

} // namespace

Delaunay::Delaunay(const Box2& area, double least_gap)
    : origin_(area.low), unit_(std::ldexp(2.0, std::ilogb(std::max(area.size().x, area.size().y)) - grid_bits)),
      size_(glm::max(glm::round(area.size() / unit_), 1.0)),
      // Single precision, as in a GLB, must not turn a triangle over.
      least_gap_(static_cast<std::int64_t>(std::clamp(least_gap / unit_, 512.0, 1e8))),
      points_{{0, 0}, {size_.x, 0}, size_, {0, size_.y}}, corners_{0, 1, 2, 2, 3, 0},
      twins_{no_side, no_side, 5, no_side, no_side, 2} {}

Delaunay::GridPoint Delaunay::on_grid(Vec2 point) const {
    return GridPoint(glm::clamp((point - origin_) / unit_ + 0.5, Vec2(0), Vec2(size_)));
}

/// A side of the triangle that holds the point: the one on which it lies, if there is one.
Delaunay::Side Delaunay::locate(GridPoint point) {
    for (Side entry = last_;;) {
        Side on = entry;
        bool is_inside = true;
        for (const Side side : {next(entry), previous(entry), entry}) {
            const std::int64_t leftness =
                exact_cross(Long(points_[corners_[side]] - point), Long(points_[corners_[next(side)]] - point));
            if (leftness == 0) on = side;
            if (leftness >= 0) continue;
            entry = twins_[side];
            is_inside = false;
            break;
        }
        if (is_inside) return last_ = on;
    }
}

bool Delaunay::is_crowded(GridPoint point, Side triangle) const {
    const auto is_near = [&](Side side) {
        return exact_square(Long(points_[corners_[side]] - point)) < least_gap_ * least_gap_;
    };
    return std::ranges::any_of(std::array{triangle, next(triangle), previous(triangle)}, [&](Side side) {
        return is_near(side) || (twins_[side] != no_side && is_near(previous(twins_[side])));
    });
}

void Delaunay::link(Side a, Side b) {
    twins_[a] = b;
    if (b != no_side) twins_[b] = a;
}

/// Replaces the one or two triangles inside `rim` by a triangle from each of its sides to `middle`.
void Delaunay::fan_out(std::uint32_t middle, std::span<const Side> rim, bool closes) {
    struct Blade {
        std::uint32_t from;
        std::uint32_t to;
        Side outside;
        Side slot;
    };
    std::array<Blade, 4> blades{};
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const Side own = rim[i] - rim[i] % 3;
        const bool is_taken = i > 0 && own == rim[i - 1] - rim[i - 1] % 3;
        blades[i] = {corners_[rim[i]], corners_[next(rim[i])], twins_[rim[i]],
                     is_taken ? static_cast<Side>(corners_.size()) : own};
        if (!is_taken) continue;
        corners_.insert(corners_.end(), 3, 0);
        twins_.insert(twins_.end(), 3, no_side);
    }
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const auto [from, to, outside, slot] = blades[i];
        corners_[slot] = from;
        corners_[slot + 1] = to;
        corners_[slot + 2] = middle;
        link(slot, outside);
        link(slot + 1, i + 1 < rim.size() || closes ? blades[(i + 1) % rim.size()].slot + 2 : no_side);
        doubtful_.push_back(slot);
    }
    if (!closes) twins_[blades[0].slot + 2] = no_side;
}

void Delaunay::restore_delaunay() {
    while (!doubtful_.empty()) {
        const Side side = doubtful_.back();
        doubtful_.pop_back();
        const Side twin = twins_[side];
        if (twin == no_side) continue;
        const std::uint32_t newest = corners_[previous(side)];
        const std::uint32_t opposite = corners_[previous(twin)];
        const auto from_opposite = [&](std::uint32_t index) { return Long(points_[index] - points_[opposite]); };
        if (!circle_holds_origin(from_opposite(corners_[side]), from_opposite(corners_[twin]), from_opposite(newest)))
            continue;

        // (a, b, newest) and (b, a, opposite) become (a, opposite, newest) and (b, newest, opposite).
        const Side beyond_side = twins_[next(side)];
        const Side beyond_twin = twins_[next(twin)];
        corners_[next(side)] = opposite;
        corners_[next(twin)] = newest;
        link(side, beyond_twin);
        link(twin, beyond_side);
        link(next(side), next(twin));
        doubtful_.push_back(side);
        doubtful_.push_back(previous(twin));
    }
}

std::optional<std::uint32_t> Delaunay::add(Vec2 point) {
    const auto gap = static_cast<double>(least_gap_) * unit_;
    if (!Box2{origin_, origin_ + Vec2(size_) * unit_}.grown(gap).contains(point)) return std::nullopt;
    GridPoint rounded = on_grid(point);
    for (int axis = 0; axis < 2; ++axis) {
        if (rounded[axis] < least_gap_) rounded[axis] = 0;
        if (rounded[axis] > size_[axis] - least_gap_) rounded[axis] = size_[axis];
    }
    const Side side = locate(rounded);
    if (is_crowded(rounded, side)) return std::nullopt;

    const auto index = static_cast<std::uint32_t>(points_.size());
    points_.push_back(rounded);
    const Side twin = twins_[side];
    if (exact_cross(Long(points_[corners_[side]] - rounded), Long(points_[corners_[next(side)]] - rounded)) != 0)
        fan_out(index, std::array{side, next(side), previous(side)}, true);
    else if (twin != no_side)
        fan_out(index, std::array{next(side), previous(side), next(twin), previous(twin)}, true);
    else
        fan_out(index, std::array{next(side), previous(side)}, false);
    restore_delaunay();
    return index;
}

std::vector<Triangle> Delaunay::triangles() const {
    std::vector<Triangle> triangles(corners_.size() / 3);
    for (std::size_t i = 0; i < triangles.size(); ++i)
        triangles[i] = {corners_[3 * i], corners_[3 * i + 1], corners_[3 * i + 2]};
    return triangles;
}

Triangle Delaunay::triangle_at(Vec2 point) {
    const Side side = locate(on_grid(point));
    return {corners_[side], corners_[next(side)], corners_[previous(side)]};
}

} // namespace diorama::road
