#pragma once

#include "geometry/vector.hpp"

#include <array>
#include <string_view>

namespace diorama::envsim {

/// Whether a point on the three faces through a box's `max` corner is in it.
enum class FarFaces { inside, outside };
/// Which of several areas that hold a point wins.
enum class Precedence { file_order, upstream_tree_order };
/// What an area without properties means.
enum class BareArea { default_air, error };
/// The meaning of a boundary's three angles.
enum class AngleOrder { roll_pitch_yaw, yaw_pitch_roll };
/// Which boundaries count: all, those that lie square to the point (no edge is nearest), or none.
enum class Nearest { any_point, straight_on, ignored };

/// How environment_model.json becomes areas: as its documents say, or as hakoniwa-envsim's creator does.
enum class Zones { documented, upstream };

/// Everything in which Hakoniwa's documents and its two programs disagree.
struct Rules {
    std::string_view name;
    Vec3 probe_m; ///< Half the size of the box round a pose that is tested against the areas.
    FarFaces far_faces;
    Precedence precedence;
    double default_temperature_c;
    double default_pressure_atm;
    BareArea bare_area;
    AngleOrder angle_order;
    Nearest nearest;
    bool has_gps_strength;
    bool needs_areas;
    std::string_view property_file; ///< The one that is read where a folder holds both dialects.
    Zones zones;
};

// clang-format off
inline constexpr std::array<Rules, 3> rule_sets{{
    {"documented", {0, 0, 0},        FarFaces::inside,  Precedence::file_order,          15, 1, BareArea::default_air,
     AngleOrder::roll_pitch_yaw, Nearest::any_point,   true,  false, "property.json",      Zones::documented},
    {"drone-core", {0.2, 0.2, 0.05}, FarFaces::inside,  Precedence::file_order,           0, 0, BareArea::error,
     AngleOrder::yaw_pitch_roll, Nearest::straight_on, false, false, "area_property.json", Zones::upstream},
    {"envsim",     {0, 0, 0},        FarFaces::outside, Precedence::upstream_tree_order,  0, 0, BareArea::default_air,
     AngleOrder::roll_pitch_yaw, Nearest::ignored,     true,  true,  "property.json",      Zones::upstream},
}};
// clang-format on

} // namespace diorama::envsim
