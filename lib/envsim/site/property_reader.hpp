#pragma once

#include "envsim/site/site.hpp"
#include "formats/json/json_reader.hpp"

namespace diorama::envsim {

/// Gathers the numeric properties of the entries of `area_properties`, in order of first appearance.
/// Throws Error for a wrong type, and for a key that is nearly a known one. A key that may be meant
/// as the wind earns a caveat.
[[nodiscard]] std::vector<Property> read_properties(std::span<const JsonView> entries, Caveats& caveats);

} // namespace diorama::envsim
