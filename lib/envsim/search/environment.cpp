#include "envsim/search/environment.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {
namespace {

double default_value(const Site& site, Slot slot) {
    if (slot == slot::temperature) return site.rules.default_temperature_c;
    if (slot == slot::sea_level_atm) return site.rules.default_pressure_atm;
    if (slot < slot::wind_x || slot > slot::wind_z) return missing;
    return site.open_wind.value_or(Vec3(0))[static_cast<int>(slot - slot::wind_x)];
}

} // namespace

Environment::Environment(Site site, double ground_tolerance_m) : site_(std::move(site)) {
    const auto index_areas = [&] { areas_.emplace(site_); };
    const auto index_boundaries = [&] { boundaries_.emplace(site_, ground_tolerance_m); };
    constexpr std::size_t worth_a_thread = 2000;
    if (std::min(site_.areas.ids.size(), site_.boundaries.faces.size()) >= worth_a_thread) {
        parallel_invoke({index_areas, index_boundaries});
    } else {
        index_areas();
        index_boundaries();
    }
}

Box3 Environment::extent() const {
    Box3 extent = boundaries_->bounds();
    if (!site_.areas.ids.empty()) {
        extent.add({areas_->bounds().low - site_.rules.probe_m, areas_->bounds().high + site_.rules.probe_m});
        return extent;
    }
    // Walls enclose nothing, and a ground is flat: without areas, the scene takes in its surroundings.
    if (extent.empty()) return Box3{Vec3(0), Vec3(0)}.grown(std::numeric_limits<double>::infinity());
    for (const Transmitter& transmitter : site_.radio.transmitters) extent.add(transmitter.position);
    constexpr double least_surroundings_m = 100;
    return extent.grown(std::max(glm::length(extent.size()), least_surroundings_m));
}

void Environment::look_up_areas(const Columns& columns, std::span<const Pose> poses, Table& table,
                                bool may_rest) const {
    table.reset(poses.size(), columns.slot_count());
    const std::span<double> times = table.overwrite(slot::t);
    const VectorColumns positions = table.overwrite_vectors(slot::x);
    const std::span<double> valid = table.overwrite(slot::valid);
    for (std::size_t row = 0; row < poses.size(); ++row) {
        times[row] = poses[row].seconds;
        positions.set(row, poses[row].position);
        valid[row] = poses[row].valid ? 1 : 0;
    }
    areas_->find(poses, table.fill(slot::area));
    if (may_rest) areas_->find_resting(poses, boundaries_->ground_tolerance_m(), table.fill(slot::area));
    copy_properties(columns, poses, table);
}

void Environment::refuse_bare_areas(std::span<const Pose> poses, const Table& table) const {
    if (site_.rules.bare_area != BareArea::error) return;
    for (std::size_t row = 0; row < poses.size(); ++row) {
        const std::uint32_t area = index_in(table[slot::area][row]);
        if (area == none || site_.areas.property_sets[area] != none) continue;
        throw Error(Place{.line = poses[row].line},
                    fmt::format("the pose is in area {}, which has no properties, and {} would crash there",
                                in_quotes(site_.areas.ids[area]), site_.rules.name),
                    "give the area an entry in the property file");
    }
}

void Environment::copy_properties(const Columns& columns, std::span<const Pose> poses, Table& table) const {
    struct Stretch {
        std::size_t end = 0;
        std::uint32_t set = none;
        bool is_located = true;
    };
    std::vector<Stretch> stretches;
    const std::span<const double> areas = table[slot::area];
    for (std::size_t begin = 0, end = 1; begin < poses.size(); begin = end++) {
        const std::uint32_t area = index_in(areas[begin]);
        const bool is_located = poses[begin].located();
        if (area != none)
            while (end < poses.size() && areas[end] == areas[begin]) ++end;
        else
            while (end < poses.size() && std::isnan(areas[end]) && poses[end].located() == is_located) ++end;
        stretches.push_back({end, area == none ? none : site_.areas.property_sets[area], is_located});
    }

    // The values lie far apart in memory. Fetched in a loop of their own, they arrive side by side.
    std::vector<double> values(stretches.size());
    const std::vector<Slot>& slots = columns.property_slots();
    for (std::size_t property = 0; property < slots.size(); ++property) {
        std::ranges::transform(stretches, values.begin(), [&](const Stretch& stretch) {
            return stretch.set == none ? missing : site_.properties[property].values[stretch.set];
        });
        const double usual = default_value(site_, slots[property]);
        const std::span<double> cells = table.overwrite(slots[property]);
        for (std::size_t i = 0, begin = 0; i < stretches.size(); begin = stretches[i++].end) {
            if (stretches[i].is_located) fill_gap(values[i], usual);
            std::ranges::fill(cells.subspan(begin, stretches[i].end - begin), values[i]);
        }
    }
}

} // namespace diorama::envsim
