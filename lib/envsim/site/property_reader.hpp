#pragma once

#include "envsim/site/site.hpp"
#include "formats/json/json_list.hpp"

namespace diorama::envsim {

/// Gathers the numeric properties of the entries of `area_properties`, in order of first appearance.
/// Throws Error for a wrong type, and for a key that is nearly a known one. A key that may be meant
/// as the wind earns a caveat. `read_rest(entry)` is called for each entry, for its other members.
[[nodiscard]] std::vector<Property> read_properties(JsonList& entries, Caveats& caveats,
                                                    const std::function<void(const JsonView&)>& read_rest);

} // namespace diorama::envsim
