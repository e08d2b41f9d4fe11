#pragma once

#include "plant/species/look.hpp"

#include <string>

/// The "DNA" of a plant. Hormone is counted in internodes: one unit builds one segment of the usual length.
/// docs/plant-grow.md gives the meaning of every parameter, and species_file.cpp its range.
namespace diorama::plant {

/// A span of years that never comes to an end.
inline constexpr double ageless_years = 1e6;

/// What shoots and roots have in common.
struct OrganTraits {
    double internode_m = 0;
    double yearly_growth_m = 0;
    double bud_threshold = 0;
    double bud_life_years = 0;
    double branch_angle_deg = 0;
    double main_share = 0;
    double unevenness = 0;
    double respiration_per_m = 0;
    double elongation = 0;
    double shed_below = 0;
    double shed_lanky = 0;
    double wander = 0;
    double seeking = 0;
    double basal_branches = 0;
};

struct Trunk {
    double yearly_growth_m = 0;
    double main_share = 0;
    double dominance_years = 0;
    double clear_height_m = 0;
    double whorl = 0;
    double branching = 0;
    double sway_deg = 0;
    double sway_length_m = 0;
};

struct Crown {
    double twig_growth = 0;
    double zigzag = 0;
    double fork_chance = 0;
    double sprout_chance = 0;
    double hanging_share = 0;
    double hanging_growth_m = 0;
};

struct Gravity {
    double rise = 0;
    double steering = 0;
    double sag = 0;
    double bud_bias = 0;
    double level_handicap = 0;
};

struct Light {
    double leaf_shade = 0;
    double side_light = 0;
    double shade_tolerance = 0;
    double carbon = 0;
};

struct Soil {
    double supply = 0;
    double root_share = 0;
    double pot_radius_m = 0;
    double pot_depth_m = 0;
};

struct Cells {
    double seed_reserve = 0;
    double storage = 0;
    double depletion = 0;
    double variation = 0;
    double regrowth = 0;
};

struct Ageing {
    double maturity_years = 0;
    double tip_life_years = 0;
};

struct Wood {
    double twig_radius_m = 0;
    double yearly_ring_m = 0;
    double flare = 0;
};

struct Leaves {
    double length_m = 0;
    double width_m = 0;
    double per_internode = 0;
    double life_years = 0;
    double threshold = 0;
    double droop = 0;
};

struct Species {
    std::string description;
    int years = 0;
    OrganTraits shoot;
    OrganTraits root;
    Trunk trunk;
    Crown crown;
    Gravity gravity;
    Light light;
    Soil soil;
    Cells cells;
    Ageing ageing;
    Wood wood;
    Leaves leaves;
    Look look;
};

} // namespace diorama::plant
