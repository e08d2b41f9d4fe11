#pragma once

#include "plant/garden/garden.hpp"
#include "plant/lsystem/turtle.hpp"
#include "plant/skeleton/from_plant.hpp"
#include "plant/species/mechanisms.hpp"
#include "plant/species/species_file.hpp"

#include <doctest/doctest.h>

#include <algorithm>

namespace diorama::plant {

inline Species species_named(std::string_view name) {
    return built_in_species(name).value_or(Species{});
}

/// A broadleaf young enough to grow in a few milliseconds.
inline Planting young_tree(std::uint64_t seed = 1, int years = 20) {
    Planting planting{.species = species_named("broadleaf"), .seed = seed};
    planting.species.years = years;
    return planting;
}

inline Planting without(Planting planting, std::string_view name) {
    const auto mechanism = std::ranges::find(mechanisms(), name, &Mechanism::name);
    REQUIRE(mechanism != mechanisms().end());
    mechanism->turn_off(planting.species);
    return planting;
}

inline Plant grow(const Planting& planting, const std::function<void(const Plant&)>& each_year = {}) {
    const auto watch = [&](int, std::span<const Plant> plants) {
        if (each_year) each_year(plants[0]);
    };
    return std::move(grow(std::span(&planting, 1), watch)[0]);
}

inline Skeleton grown(const Planting& planting, const Parts& parts = {}) {
    return skeleton_of(grow(planting), planting.species, parts, planting.obstacles);
}

inline Skeleton drawn(const std::string& json, std::uint64_t seed = 1) {
    const LSystem system = read_lsystem({"rules.json", json});
    return walk_turtle(rewrite(system, seed), system, true);
}

/// The figure of a word as it stands, in steps of a metre and turns of `angle` degrees.
inline Skeleton drawn_word(const std::string& word, int angle = 90) {
    return drawn(R"({"rules": {}, "iterations": 0, "step_m": 1, "angle": )" + std::to_string(angle) +
                 R"(, "axiom": ")" + word + "\"}");
}

} // namespace diorama::plant
