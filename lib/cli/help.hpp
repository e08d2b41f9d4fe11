#pragma once

#include "cli/option_table.hpp"

namespace diorama::cli {

/// `course-mesh [options] [COURSE]`
[[nodiscard]] std::string usage_line(const OptionTable& table);

/// Purpose, usage, examples, then the options by section with their defaults, in 100 columns.
[[nodiscard]] std::string help_text(const OptionTable& table, bool bold_headings);

/// The same as roff, for section 1 of the manual.
[[nodiscard]] std::string manual_page(const OptionTable& table, std::string_view version);

} // namespace diorama::cli
