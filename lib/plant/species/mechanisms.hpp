#pragma once

#include "plant/species/species.hpp"

#include <span>
#include <string_view>

namespace diorama::plant {

/// A part of the model that can be turned off. Each is governed by parameters alone, so the simulation has no switches.
struct Mechanism {
    std::string_view name;
    void (*turn_off)(Species&);
};

[[nodiscard]] std::span<const Mechanism> mechanisms();

} // namespace diorama::plant
