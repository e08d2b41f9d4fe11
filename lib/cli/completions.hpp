#pragma once

#include "cli/option_table.hpp"

namespace diorama::cli {

/// The script that teaches `shell` (bash, zsh or fish) the tool's options and their values.
[[nodiscard]] std::string completion_script(const OptionTable& table, std::string_view shell);

} // namespace diorama::cli
