#pragma once

// Values that several of a scene's files have.

#include "envsim/site/site.hpp"
#include "formats/json/json_reader.hpp"

namespace diorama::envsim {

/// In bytes. A name is repeated in every row of the output.
inline constexpr std::size_t longest_name = 1000;

/// `[x, y, z]` or `{"x": .., "y": .., "z": ..}`, each no larger than `most`.
[[nodiscard]] Vec3 read_vector(const JsonView& value, double most = farthest_m);

/// Text that is not empty, since an empty cell means that there is no such thing.
[[nodiscard]] std::string_view read_name(const JsonView& value);

} // namespace diorama::envsim
