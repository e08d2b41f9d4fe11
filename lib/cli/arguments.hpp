#pragma once

#include "cli/assignments.hpp"

#include <span>

namespace diorama::cli {

struct Arguments {
    std::vector<Assignment> flags; ///< Values are still text.
    std::vector<std::string> operands;
};

/// Sorts a command line, the program's name first, into options and files.
/// Throws Error for an unknown option, a missing value or one file too many.
[[nodiscard]] Arguments parse_arguments(const OptionTable& table, std::span<const char* const> words);

/// The remedy for the unknown option `name`, which has no dashes; `dashes` go before the names suggested.
[[nodiscard]] std::string suggest_option(const OptionTable& table, std::string_view name, std::string_view dashes);

} // namespace diorama::cli
