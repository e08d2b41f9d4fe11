#pragma once

#include <span>
#include <string>

namespace diorama::cli {

/// `targets: inputs` in Make's syntax, and an empty rule for each input, so that Make survives its removal.
/// Throws Error for a name that Make has no way to spell.
[[nodiscard]] std::string format_depfile(std::span<const std::string> targets, std::span<const std::string> inputs);

} // namespace diorama::cli
