#include "envsim/gates/coverage.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::envsim {
namespace {

/// Of z = 0 and the scene, whichever is lower. Radio alone has no floor.
double floor_of(const Environment& environment) {
    Box3 bounds = environment.areas().bounds();
    bounds.add(environment.boundaries().bounds());
    return bounds.empty() ? -std::numeric_limits<double>::infinity() : std::min(bounds.low.z, 0.0);
}

bool sets_anywhere(const Site& site, std::string_view name) {
    const std::vector<double>& values = std::ranges::find(site.properties, name, &Property::name)->values;
    return std::ranges::any_of(site.areas.property_sets,
                               [&](std::uint32_t set) { return set != none && !std::isnan(values[set]); });
}

} // namespace

void refuse_idle_gate(const Gate& gate, const Environment& environment, bool has_gusts) {
    const Site& site = environment.site();
    const Column& column = gate.column();
    const Condition& condition = gate.condition();
    const auto refuse_unset = [&](std::string_view key) {
        throw Error(fmt::format("no area sets {}, so {} tests nothing", key, in_quotes(condition.text)),
                    "check the scene's property file");
    };
    if (column.slot == slot::wind_speed || (column.slot >= slot::wind_x && column.slot <= slot::wind_z)) {
        if (!has_gusts && !sets_anywhere(site, "wind_x")) refuse_unset("wind_velocity");
    } else if (column.slot == slot::temperature || column.slot == slot::sea_level_atm) {
        if (!sets_anywhere(site, column.name)) refuse_unset(column.name);
    } else if (column.slot == slot::area && condition.comparison == Comparison::equal) {
        const auto area = std::ranges::find(site.areas.ids, condition.value) - site.areas.ids.begin();
        if (environment.areas().is_hidden(static_cast<std::uint32_t>(area)))
            throw Error(fmt::format("other areas win all over {}, so {} can never hold", in_quotes(condition.value),
                                    in_quotes(condition.text)),
                        site.rules.precedence == Precedence::file_order ? "put it before them in area.json"
                                                                        : "cut it out of them");
    }
}

Coverage::Coverage(const Environment& environment) : extent_(environment.extent()), floor_m_(floor_of(environment)) {}

void Coverage::add(std::span<const Pose> poses) {
    for (const Pose& pose : poses) {
        entered_scene_ = entered_scene_ || extent_.contains(pose.position);
        // A missing height loses both comparisons.
        lowest_m_ = std::min(lowest_m_, pose.position.z);
        highest_m_ = std::max(highest_m_, pose.position.z);
    }
}

std::optional<std::string> Coverage::doubt() const {
    if (!entered_scene_)
        return fmt::format("every pose is outside the scene, which spans {} to {}", point_text(extent_.low),
                           point_text(extent_.high));
    // A flight whose z points down touches the scene where it takes off, and is otherwise under the ground.
    constexpr double drift_m = 1;
    if (floor_m_ - lowest_m_ > std::max(highest_m_, drift_m))
        return fmt::format("the flight seems upside down: it goes {} m under the scene, farther than it ever rises",
                           number_text(floor_m_ - lowest_m_));
    return std::nullopt;
}

} // namespace diorama::envsim
