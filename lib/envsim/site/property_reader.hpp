#pragma once

#include "envsim/site/site.hpp"
#include "formats/json/json_reader.hpp"

namespace diorama::envsim {

/// Gathers the numeric properties of the entries of `area_properties`, in order of first appearance.
/// Throws Error for a wrong type, and for a key that is nearly a known one.
[[nodiscard]] std::vector<Property> read_properties(std::span<const JsonView> entries);

} // namespace diorama::envsim
