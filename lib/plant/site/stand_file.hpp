#pragma once

#include "base/io/input.hpp"
#include "base/limits.hpp"
#include "geometry/vector.hpp"

#include <optional>
#include <string>
#include <vector>

namespace diorama::plant {

inline constexpr Limit tree_limit{"trees in a stand", 10'000};

/// One row. What it leaves out is as for a single tree.
struct StandRow {
    Vec3 place{0};
    std::optional<std::string> species;
    std::optional<std::uint64_t> seed;
    std::optional<int> years;
    std::string name; ///< `tree-1` for the first, unless it gives one.
    std::size_t line = 0;
};

struct StandFile {
    std::string source;
    std::vector<StandRow> rows; ///< At least one.
    std::vector<std::string> warnings;
};

/// Reads rows of `x,y[,species,seed]`. Under headings they may come in any order, and `z`, `years` and `name` too.
/// Throws Error, with the line, for a bad value and for two trees at one place or with one name.
[[nodiscard]] StandFile read_stand(const Document& text);

} // namespace diorama::plant
