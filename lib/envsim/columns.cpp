#include "envsim/columns.hpp"

#include "base/error.hpp"
#include "base/text/spelling.hpp"
#include "base/text/text.hpp"

#include <algorithm>

namespace diorama::envsim {
namespace {

// clang-format off
constexpr std::array<std::string_view, slot::face> built_in_names{
    "t", "x", "y", "z",
    "area_id", "wind_x", "wind_y", "wind_z", "temperature", "sea_level_atm",
    "boundary", "boundary_x", "boundary_y", "boundary_z", "normal_x", "normal_y", "normal_z", "boundary_distance",
    "gps_strength", "dbm_value", "snr_value", "dop_value", "satellites",
    "gps_x", "gps_y", "gps_z",
    "pressure_pa", "air_density", "airspeed", "ground_effect", "clearance",
    "gust_x", "gust_y", "gust_z", "wind_speed", "crossed", "valid", "transmitter"};
// clang-format on

} // namespace

std::optional<Slot> built_in_slot(std::string_view name) {
    const auto* const found = std::ranges::find(built_in_names, name);
    return found == built_in_names.end() ? std::nullopt : std::optional<Slot>(found - built_in_names.begin());
}

std::optional<Slot> slot_of_property(std::string_view name) {
    // Scenes may be older than these two columns, and their own properties keep their names.
    const std::optional<Slot> slot = built_in_slot(name);
    return slot == slot::clearance || slot == slot::transmitter ? std::nullopt : slot;
}

bool area_may_set(Slot slot) {
    return slot == slot::temperature || slot == slot::sea_level_atm || slot == slot::pressure_pa ||
           slot == slot::air_density || (slot >= slot::gps_strength && slot <= slot::satellites);
}

Columns::Columns(const Site& site, const Features& features) : lacking_(slot::own_properties) {
    for (const std::string_view name : built_in_names) all_.push_back({.name = std::string(name), .slot = all_.size()});
    while (all_.size() < slot::own_properties) all_.push_back({.slot = all_.size()});
    all_[slot::t].kind = Column::Kind::time;
    for (const Slot slot : {slot::satellites, slot::crossed, slot::valid}) all_[slot].kind = Column::Kind::count;
    for (const Slot slot : {slot::area, slot::boundary, slot::transmitter}) all_[slot].kind = Column::Kind::name;
    all_[slot::area].names = site.areas.ids;
    all_[slot::boundary].names = site.boundaries.names;
    all_[slot::transmitter].names = site.radio.names;

    const auto need = [&](Slot first, Slot last, bool present, std::string_view remedy) {
        for (Slot slot = first; slot <= last && !present; ++slot) lacking_[slot] = remedy;
    };
    need(slot::gps_strength, slot::gps_strength, false, "set it on an area, under rules other than drone-core");
    need(slot::dbm_value, slot::dbm_value, !site.radio.transmitters.empty(), "list transmitters in radio.json");
    need(slot::transmitter, slot::transmitter, !site.radio.transmitters.empty(), "list transmitters in radio.json");
    need(slot::face, slot::clearance_boundary, false, "name a column");
    need(slot::snr_value, slot::satellites, !site.radio.satellites.empty(), "list satellites in radio.json");
    need(slot::gps_x, slot::gps_z, features.gps_noise, "add --gps-noise");
    need(slot::gust_x, slot::gust_z, features.gusts, "add --turbulence or --gust");
    need(slot::valid, slot::valid, features.validity_flags, "it comes from a log's xy_valid, z_valid or valid column");
    add_properties(site);

    const auto show = [&](Slot first, Slot end) {
        for (Slot slot = first; slot < end; ++slot)
            if (has(slot)) usual_.push_back(all_[slot]);
    };
    show(slot::t, slot::satellites);
    show(slot::own_properties, all_.size());
    show(slot::satellites, slot::pressure_pa);
    for (Slot slot = slot::pressure_pa; slot <= slot::clearance; ++slot)
        if ((features.derived && has(slot)) || std::ranges::count(property_slots_, slot) > 0)
            usual_.push_back(all_[slot]);
}

void Columns::add_properties(const Site& site) {
    for (const Property& property : site.properties) {
        const Slot slot = slot_of_property(property.name).value_or(all_.size());
        if (const std::optional<Slot> hidden = built_in_slot(property.name); hidden && hidden != slot) {
            all_[*hidden].name.clear();
            lacking_[*hidden] = "rename the scene's property";
        }
        if (slot == all_.size()) all_.push_back({.name = property.name, .slot = slot});
        lacking_.resize(all_.size());
        lacking_[slot] = {};
        property_slots_.push_back(slot);
    }
}

const Column& Columns::named(std::string_view name) const {
    const auto found = std::ranges::find(all_, name, &Column::name);
    if (found == all_.end()) {
        std::vector<std::string_view> known;
        for (const Column& column : all_)
            if (has(column.slot)) known.emplace_back(column.name);
        throw Error("there is no column " + in_quotes(name), suggest(name, known));
    }
    if (!has(found->slot)) throw Error("this run has no column " + in_quotes(name), std::string(lacking_[found->slot]));
    return *found;
}

} // namespace diorama::envsim
