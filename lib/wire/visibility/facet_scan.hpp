#pragma once

#include "draw/lanes.hpp"
#include "wire/camera/screen.hpp"

namespace diorama::wire {

/// The facets of a patch as rows of the pixels of a depth map, whose centres lie at whole numbers. The nearness of each
/// is set back by its slope over one pixel. Two facets that share a side leave no gap.
///
/// Every quantity has an array of its own, so that the processor can set up several facets at a time.
class FacetScans {
public:
    template <class Value>
    using Each = std::array<Value, Patch::most_facets>;

    void clear() { count_ = 0; }
    void add(std::uint32_t number, const Facet& facet) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            x_[corner][count_] = facet[corner].x;
            y_[corner][count_] = facet[corner].y;
            z_[corner][count_] = facet[corner].z;
        }
        numbers[count_++] = number;
    }
    [[nodiscard]] std::size_t size() const { return count_; }

    /// Call it when all have been added. A point is at `point * scale - origin` on the map. No pixel is set back
    /// further than to `setback_limit` times the nearness of the farthest corner.
    void set_up(double scale, Vec2 origin, double setback_limit);

    /// Calls `visit(first_column, end_column, nearness_from)`. The last gives the nearness at four pixels of the row.
    template <class Visit>
    void for_each_row(std::size_t at, const Visit& visit) const {
        const auto fixed = [](double value) { return static_cast<std::int64_t>(value); };
        const std::int64_t along_step = fixed(long_side_.step[at]);
        const std::int64_t upper_step = fixed(upper_side_.step[at]);
        const std::int64_t lower_step = fixed(lower_side_.step[at]);
        const int upper_rows = upper_rows_[at];
        std::int64_t along = fixed(long_side_.x[at]);
        std::int64_t upper = fixed(upper_side_.x[at]);
        std::int64_t lower = fixed(lower_side_.x[at]) - upper_rows * lower_step;
        const std::int64_t top_column = top_columns_[at];
        const float per_column = per_column_[at];
        const float per_row = per_row_[at];
        const lanes::Floats floor = lanes::all(floors_[at]);
        const lanes::Floats first_run = lanes::ramp * per_column + at_first_row_[at];
        for (int row = 0, rows = rows_[at]; row < rows;
             ++row, along += along_step, upper += upper_step, lower += lower_step) {
            // For `?:` the compiler would make two loops, and the end of each would be mispredicted.
            const std::int64_t other = lower ^ ((upper ^ lower) & ((row - upper_rows) >> 31));
            const lanes::Floats run = first_run + static_cast<float>(row) * per_row;
            visit(std::min(along, other) >> 32, std::max(along, other) >> 32, [&](std::int64_t column) {
                return lanes::max(run + static_cast<float>(column - top_column) * per_column, floor);
            });
        }
    }

    /// The few pixels of a sliver say little about the rest of it.
    [[nodiscard]] bool is_sliver(std::size_t at) const { return slimness_[at] > 0; }

    // Nothing is cleared, since that would cost as much as setting it up.
    Each<std::uint32_t> numbers;
    Each<int> first_rows;
    Each<float> nearest;

private:
    /// Where a side crosses the rows, in 2^32ths of a pixel.
    struct Sides {
        Each<double> x; ///< Rounded down to whole pixels, the first one at or right of it.
        Each<double> step;

        void set(std::size_t at, const Vec3& top, const Vec3& bottom);
    };

    void sort_corners(double scale, Vec2 origin);
    [[nodiscard]] Vec3 corner(std::size_t which, std::size_t at) const {
        return {x_[which][at], y_[which][at], z_[which][at]};
    }

    std::size_t count_ = 0;
    std::array<Each<double>, 3> x_{};
    std::array<Each<double>, 3> y_{};
    std::array<Each<double>, 3> z_{};
    Sides long_side_;
    Sides upper_side_;
    Sides lower_side_;
    Each<double> slimness_;
    Each<int> top_columns_; ///< Counting from a pixel at the top corner keeps single precision enough.
    Each<int> upper_rows_;
    Each<int> rows_;
    Each<float> at_first_row_;
    Each<float> per_column_;
    Each<float> per_row_;
    Each<float> floors_;
};

/// From the first row at or below its top.
inline void FacetScans::Sides::set(std::size_t at, const Vec3& top, const Vec3& bottom) {
    constexpr double one = 0x1p32;
    constexpr double steepest = 0x1p14; // columns to a row; the sum over all rows stays within 64 bits
    const double x_per_y = (bottom.x - top.x) / std::max(bottom.y - top.y, 1e-9);
    x[at] = (top.x + std::min(std::ceil(top.y) - top.y, bottom.y - top.y) * x_per_y) * one + (one - 1);
    step[at] = std::min(std::max(x_per_y, -steepest), steepest) * one;
}

/// Moves them to the map, with the top one first.
inline void FacetScans::sort_corners(double scale, Vec2 origin) {
    for (std::size_t at = 0; at < count_; ++at) {
        const auto on_map = [&](std::size_t which) {
            return Vec3(x_[which][at] * scale - origin.x, y_[which][at] * scale - origin.y, z_[which][at]);
        };
        const auto order = [](Vec3& a, Vec3& b) {
            const bool swaps = b.y < a.y;
            const Vec3 upper(swaps ? b.x : a.x, swaps ? b.y : a.y, swaps ? b.z : a.z);
            b = Vec3(swaps ? a.x : b.x, swaps ? a.y : b.y, swaps ? a.z : b.z);
            a = upper;
        };
        std::array corners{on_map(0), on_map(1), on_map(2)};
        order(corners[0], corners[1]);
        order(corners[1], corners[2]);
        order(corners[0], corners[1]);
        for (std::size_t which = 0; which < 3; ++which) {
            x_[which][at] = corners[which].x;
            y_[which][at] = corners[which].y;
            z_[which][at] = corners[which].z;
        }
    }
}

inline void FacetScans::set_up(double scale, Vec2 origin, double setback_limit) {
    sort_corners(scale, origin);
    for (std::size_t at = 0; at < count_; ++at) {
        long_side_.set(at, corner(0, at), corner(2, at));
        upper_side_.set(at, corner(0, at), corner(1, at));
        lower_side_.set(at, corner(1, at), corner(2, at));
    }
    for (std::size_t at = 0; at < count_; ++at) {
        const Vec3 top = corner(0, at);
        const Vec3 middle = corner(1, at);
        const Vec3 bottom = corner(2, at);
        const Vec3 normal = glm::cross(middle - top, bottom - top);
        constexpr double longest_sliver_px = 6;
        constexpr double thinnest_facet_px = 1.25;
        const double length_px =
            std::max(bottom.y - top.y, std::max(std::abs(middle.x - top.x), std::abs(bottom.x - top.x)));
        slimness_[at] = std::min(length_px - longest_sliver_px, thinnest_facet_px * length_px - std::abs(normal.z));

        constexpr double least_area = 1e-12;
        const double first_row = std::ceil(top.y);
        first_rows[at] = static_cast<int>(first_row);
        upper_rows_[at] = static_cast<int>(std::ceil(middle.y) - first_row);
        rows_[at] = static_cast<int>(std::abs(normal.z) < least_area ? 0 : std::ceil(bottom.y) - first_row);

        const Vec2 slope = Vec2(normal) / std::copysign(std::max(std::abs(normal.z), least_area), -normal.z);
        top_columns_[at] = static_cast<int>(top.x);
        at_first_row_[at] = static_cast<float>(top.z - std::abs(slope.x) - std::abs(slope.y) +
                                               (first_row - top.y) * slope.y + (top_columns_[at] - top.x) * slope.x);
        per_column_[at] = static_cast<float>(slope.x);
        per_row_[at] = static_cast<float>(slope.y);
        floors_[at] = static_cast<float>(std::min(top.z, std::min(middle.z, bottom.z)) * setback_limit);
        nearest[at] = static_cast<float>(std::max(top.z, std::max(middle.z, bottom.z)));
    }
}

} // namespace diorama::wire
