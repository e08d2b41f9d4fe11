#pragma once

#include "base/io/input.hpp"
#include "cli/assignments.hpp"

namespace diorama::cli {

/// Reads TOML whose keys are long option names. An array is a list between commas (`eye = [1, 2, 3]`), or the several
/// values of a repeatable option. Throws Error, with the line, for bad syntax and unknown keys.
[[nodiscard]] std::vector<Assignment> parse_config(const OptionTable& table, const Document& document);

} // namespace diorama::cli
