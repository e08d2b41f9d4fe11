#include "envsim/gates/pointless.hpp"

#include "base/text/text.hpp"
#include "envsim/gates/quantity.hpp"

#include <fmt/format.h>

namespace diorama::envsim {
namespace {

bool sets_anywhere(const Site& site, std::string_view name) {
    const std::vector<double>& values = std::ranges::find(site.properties, name, &Property::name)->values;
    return std::ranges::any_of(site.areas.property_sets,
                               [&](std::uint32_t set) { return set != none && !std::isnan(values[set]); });
}

} // namespace

void refuse_pointless_gate(const Test& test, const Environment& environment, bool has_gusts) {
    const Site& site = environment.site();
    const Column& column = test.column();
    const Condition& condition = test.condition();
    const auto refuse_unset = [&](std::string_view key) {
        throw Error(fmt::format("no area sets {}, so {} tests nothing", key, in_quotes(condition.text)),
                    "check the scene's property file");
    };
    const bool is_distance = column.slot == slot::boundary_distance || column.slot == slot::clearance;
    if (is_distance && !test.fails(0) && !test.fails(farthest_m) && !test.fails(std::max(test.limit(), 0.0)))
        throw Error(fmt::format("a distance is 0 inside an obstacle and never less, so {} can never hold",
                                in_quotes(condition.text)),
                    "write <=0, or give a margin");
    if (column.slot == slot::crossed && condition.duration_s > 0)
        throw Error("a crossing takes no time", "leave out the 'for'");
    if (depends_on_wind(column.slot) && column.slot != slot::airspeed) {
        if (!has_gusts && !site.open_wind && !sets_anywhere(site, "wind_x")) refuse_unset("wind_velocity");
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

} // namespace diorama::envsim
