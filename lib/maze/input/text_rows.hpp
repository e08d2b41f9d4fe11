#pragma once

#include <string_view>
#include <vector>

namespace diorama::maze {

/// The rows of the grid in `text`: the lists of a nested array, the strings of an array, or else the lines, without
/// empty ones and without a title or notes above and below. None if the text holds no grid.
[[nodiscard]] std::vector<std::string_view> find_rows(std::string_view text);

} // namespace diorama::maze
