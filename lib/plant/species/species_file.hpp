#pragma once

#include "base/io/input.hpp"
#include "plant/species/species.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace diorama::plant {

inline constexpr int most_years = 1000;

/// In alphabetical order.
[[nodiscard]] std::vector<std::string_view> built_in_names();

/// Nothing if there is none of that name, letter case aside.
[[nodiscard]] std::optional<Species> built_in_species(std::string_view name);

/// Reads a species file. What it leaves out comes from the built-in species that it `extends`, by default the
/// broadleaf. Throws Error, naming the entry, for an unknown key or a value out of range.
[[nodiscard]] Species read_species(Document document);

/// A species file that states every parameter.
[[nodiscard]] std::string species_text(Species species);

} // namespace diorama::plant
