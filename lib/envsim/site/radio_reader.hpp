#pragma once

#include "envsim/site/site.hpp"
#include "formats/json/json_reader.hpp"

namespace diorama::envsim {

/// Reads radio.json. Throws Error for an unknown key, and for a number that no radio has.
[[nodiscard]] Radio read_radio(const JsonView& root);

} // namespace diorama::envsim
