#pragma once

#include "envsim/site/site.hpp"
#include "formats/json/json_reader.hpp"

namespace diorama::envsim {

/// Reads the entries of boundary.json. Throws Error for a missing key or a wrong type.
[[nodiscard]] Boundaries read_boundaries(std::span<const JsonView> entries, AngleOrder order);

/// A warning if the walls that were `read` stand upright only when their angles are taken in the other order.
[[nodiscard]] std::optional<Error> doubt_angle_order(std::span<const JsonView> entries, const Boundaries& read,
                                                     AngleOrder order);

} // namespace diorama::envsim
