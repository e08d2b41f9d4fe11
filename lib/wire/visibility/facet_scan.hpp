#pragma once

#include "draw/lanes.hpp"
#include "wire/camera/screen.hpp"

namespace diorama::wire {

/// A facet as rows of the pixels of a depth map, whose centres lie at whole numbers. Its nearness is set back by its
/// slope over one pixel. Two facets that share a side leave no gap.
struct FacetScan {
    /// Where a side crosses the rows, with 32 bits of fraction.
    struct Side {
        std::int64_t x; ///< Rounded down, the first pixel at or right of it.
        std::int64_t step;
    };

    /// No pixel is set back further than to `setback_limit` times the nearness of the farthest corner.
    void set_up(std::uint32_t facet_number, const Facet& facet, double setback_limit);

    /// Calls `visit(first_column, end_column, nearness)`, with the nearness at four pixels from `top_column`.
    template <class Visit>
    void for_each_row(const Visit& visit) const {
        const lanes::Floats first_run = lanes::ramp * per_column + at_first_row;
        std::int64_t along = long_side.x;
        std::int64_t upper = upper_side.x;
        std::int64_t lower = lower_side.x - upper_rows * lower_side.step;
        for (int row = 0; row < rows;
             ++row, along += long_side.step, upper += upper_side.step, lower += lower_side.step) {
            const std::int64_t other = row < upper_rows ? upper : lower;
            visit(std::min(along, other) >> 32, std::max(along, other) >> 32,
                  first_run + static_cast<float>(row) * per_row);
        }
    }

    // Nothing is cleared, since that would cost as much as setting it up.
    Side long_side;
    Side upper_side;
    Side lower_side;
    std::int64_t top_column; ///< Counting from a pixel at the top corner keeps single precision enough.
    int first_row;
    int upper_rows;
    int rows;
    float at_first_row;
    float per_column;
    float per_row;
    float floor;
    float nearest;
    std::uint32_t number;
    bool is_sliver; ///< Its few pixels say little about the rest of it.

private:
    /// From the first row at or below its top.
    static Side side_between(const Vec3& top, const Vec3& bottom) {
        constexpr double one = 0x1p32;
        constexpr double steepest = 0x1p14; // columns to a row; the sum over all rows stays within 64 bits
        const double x_per_y = (bottom.x - top.x) / std::max(bottom.y - top.y, 1e-9);
        return {static_cast<std::int64_t>(
                    (top.x + std::min(std::ceil(top.y) - top.y, bottom.y - top.y) * x_per_y) * one + (one - 1)),
                static_cast<std::int64_t>(std::min(std::max(x_per_y, -steepest), steepest) * one)};
    }
};

inline void FacetScan::set_up(std::uint32_t facet_number, const Facet& facet, double setback_limit) {
    // Ranking the corners by height takes no branches, as swapping them would.
    const std::size_t first_over_second = facet[0].y <= facet[1].y ? 1 : 0;
    const std::size_t first_over_third = facet[0].y <= facet[2].y ? 1 : 0;
    const std::size_t second_over_third = facet[1].y <= facet[2].y ? 1 : 0;
    const std::size_t top_index = (1 - (first_over_second & first_over_third)) * (2 - second_over_third);
    const std::size_t bottom_index = (first_over_second | first_over_third) * (1 + second_over_third);
    const Vec3& top = facet[top_index];
    const Vec3& middle = facet[3 - top_index - bottom_index];
    const Vec3& bottom = facet[bottom_index];
    const Vec3 normal = glm::cross(middle - top, bottom - top);

    constexpr double longest_sliver_px = 6;
    constexpr double thinnest_facet_px = 1.25;
    const double length_px =
        std::max(bottom.y - top.y, std::max(std::abs(middle.x - top.x), std::abs(bottom.x - top.x)));
    is_sliver = std::min(length_px - longest_sliver_px, thinnest_facet_px * length_px - std::abs(normal.z)) > 0;
    number = facet_number;
    first_row = static_cast<int>(std::ceil(top.y));
    upper_rows = static_cast<int>(std::ceil(middle.y)) - first_row;
    constexpr double least_area = 1e-12;
    rows = std::abs(normal.z) < least_area ? 0 : static_cast<int>(std::ceil(bottom.y)) - first_row;
    long_side = side_between(top, bottom);
    upper_side = side_between(top, middle);
    lower_side = side_between(middle, bottom);

    const Vec2 slope = Vec2(normal) / std::copysign(std::max(std::abs(normal.z), least_area), -normal.z);
    top_column = static_cast<std::int64_t>(top.x);
    at_first_row = static_cast<float>(top.z - std::abs(slope.x) - std::abs(slope.y) + (first_row - top.y) * slope.y +
                                      (static_cast<double>(top_column) - top.x) * slope.x);
    per_column = static_cast<float>(slope.x);
    per_row = static_cast<float>(slope.y);
    floor = static_cast<float>(std::min(top.z, std::min(middle.z, bottom.z)) * setback_limit);
    nearest = static_cast<float>(std::max(top.z, std::max(middle.z, bottom.z)));
}

} // namespace diorama::wire
