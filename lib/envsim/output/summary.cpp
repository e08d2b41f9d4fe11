#include "envsim/output/summary.hpp"

namespace diorama::envsim {
namespace {

void widen(Summary::Range& range, std::span<const double> values, std::span<const double> times) {
    Summary::Extreme lowest = range.lowest;
    Summary::Extreme highest = range.highest;
    for (std::size_t row = 0; row < values.size(); ++row) {
        const double value = values[row];
        if (value >= lowest.value && value <= highest.value) continue;
        if (std::isnan(value)) {
            ++range.empty_cells;
            continue;
        }
        if (!(value >= lowest.value)) lowest = {value, times[row]};
        if (!(value <= highest.value)) highest = {value, times[row]};
    }
    range.lowest = lowest;
    range.highest = highest;
}

} // namespace

Summary::Summary(const Site& site, const std::vector<Column>& columns)
    : stay_of_area_(site.areas.ids.size() + 1, none) {
    for (const Column& column : columns) {
        const auto is_same = [&](const Range& range) { return range.column.slot == column.slot; };
        if (column.kind != Column::Kind::name && std::ranges::none_of(ranges, is_same)) ranges.push_back({column});
    }
}

void Summary::add(const Poses& poses, const Table& table, std::span<const Contact> new_crossings) {
    add_stays(poses, table);
    for (Range& range : ranges) widen(range, table[range.column.slot], table[slot::t]);

    const std::span<const double> distances = table[slot::clearance];
    for (std::size_t row = 0; row < distances.size(); ++row) {
        // A leg's start is the end of the one before, where rounding may differ.
        constexpr double rounding_m = 1e-9;
        if (std::isnan(distances[row]) || !poses.list[row].valid ||
            (closest && distances[row] >= closest->distance_m - rounding_m))
            continue;
        const double fraction = table[slot::clearance_fraction][row];
        closest = {index_in(table[slot::clearance_boundary][row]), poses.seconds_on_leg(row, fraction),
                   point_on_leg(poses.leg_start(row), poses.list[row].position, fraction), distances[row]};
    }

    crossing_count += new_crossings.size();
    for (const Contact& crossing : new_crossings)
        if (crossings.size() < most_crossings_listed)
            crossings.push_back({crossing.boundary, poses.list[crossing.row].seconds, crossing.point});
}

void Summary::add_stays(const Poses& poses, const Table& table) {
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const Pose& pose = poses.list[row];
        if (!pose.valid) ++invalid_poses;
        if (current_stay_ != none) {
            const double step_s = std::max(pose.seconds - last_t_, 0.0);
            stays[current_stay_].seconds += step_s;
            duration_s += step_s;
            if (const double step_m = glm::distance(pose.position, poses.motion[row].from); step_m > 0)
                length_m += step_m;
        }
        last_t_ = pose.seconds;

        const std::uint32_t area = index_in(table[slot::area][row]);
        std::uint32_t& stay = area == none ? stay_of_area_.back() : stay_of_area_[area];
        if (stay == none) {
            stay = static_cast<std::uint32_t>(stays.size());
            stays.push_back({.area = area, .first_t = pose.seconds});
        }
        ++stays[stay].poses;
        current_stay_ = stay;
    }
}

} // namespace diorama::envsim
