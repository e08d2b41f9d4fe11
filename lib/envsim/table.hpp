#pragma once

#include "geometry/vector.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace diorama::envsim {

/// The value of an empty cell.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// In place of the index of an area, a property set or a boundary.
inline constexpr std::uint32_t none = UINT32_MAX;

/// The area or boundary that a cell stands for.
[[nodiscard]] inline std::uint32_t index_in(double cell) {
    return std::isnan(cell) ? none : static_cast<std::uint32_t>(cell);
}

/// Puts a computed value into a cell, unless the area has set one.
inline void fill_gap(double& cell, double computed) {
    if (std::isnan(cell)) cell = computed;
}

/// Where a column lies in a Table. A scene's own properties follow from `own_properties` on.
using Slot = std::size_t;

namespace slot {

// clang-format off
enum : Slot {
    t, x, y, z,
    area, wind_x, wind_y, wind_z, temperature, sea_level_atm,
    boundary, boundary_x, boundary_y, boundary_z, normal_x, normal_y, normal_z, boundary_distance,
    gps_strength, dbm_value, snr_value, dop_value, satellites,
    gps_x, gps_y, gps_z,
    pressure_pa, air_density, airspeed, ground_effect, clearance,
    gust_x, gust_y, gust_z, wind_speed, crossed, valid, transmitter,
    // No column shows these: the nearest face, and where on the leg the clearance is least, and from which boundary.
    face, clearance_fraction, clearance_boundary,
    own_properties
};
// clang-format on

} // namespace slot

/// Three columns that hold the x, y and z of a vector.
template <class Number>
struct VectorColumns {
    Number* x;
    Number* y;
    Number* z;

    [[nodiscard]] Vec3 operator[](std::size_t row) const { return {x[row], y[row], z[row]}; }
    [[nodiscard]] VectorColumns from(std::size_t row) const { return {x + row, y + row, z + row}; }
    void set(std::size_t row, const Vec3& value) const {
        x[row] = value.x;
        y[row] = value.y;
        z[row] = value.z;
    }
};

/// The answers for a batch of poses, a row for each. A column takes up room once a stage fills it in.
/// Areas and boundaries stand in it as their indices.
class Table {
public:
    /// Drops all columns, and keeps their memory for the next batch.
    void reset(std::size_t rows, std::size_t slots) {
        rows_ = rows;
        columns_.resize(slots);
        for (Cells& column : columns_) column.count = 0;
    }

    [[nodiscard]] std::size_t rows() const { return rows_; }

    /// The column, to be changed. A new one starts with every cell missing.
    std::span<double> fill(Slot slot) {
        const bool is_new = columns_[slot].count == 0;
        const std::span<double> cells = overwrite(slot);
        if (is_new) std::ranges::fill(cells, missing);
        return cells;
    }
    VectorColumns<double> fill_vectors(Slot x) { return {fill(x).data(), fill(x + 1).data(), fill(x + 2).data()}; }

    /// The same, for a stage that sets every cell: a new column starts with any values.
    std::span<double> overwrite(Slot slot) {
        Cells& column = columns_[slot];
        if (column.room.size() < rows_) column.room.resize(rows_);
        column.count = rows_;
        return {column.room.data(), rows_};
    }
    VectorColumns<double> overwrite_vectors(Slot x) {
        return {overwrite(x).data(), overwrite(x + 1).data(), overwrite(x + 2).data()};
    }

    /// Empty unless a stage has filled it in.
    [[nodiscard]] std::span<const double> operator[](Slot slot) const {
        return {columns_[slot].room.data(), columns_[slot].count};
    }
    [[nodiscard]] VectorColumns<const double> vectors(Slot x) const {
        return {(*this)[x].data(), (*this)[x + 1].data(), (*this)[x + 2].data()};
    }

private:
    struct Cells {
        std::vector<double> room;
        std::size_t count = 0;
    };

    std::size_t rows_ = 0;
    std::vector<Cells> columns_;
};

} // namespace diorama::envsim
