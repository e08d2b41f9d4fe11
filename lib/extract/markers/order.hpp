#pragma once

#include <cstddef>
#include <vector>

namespace diorama::extract {

/// A way through all the markers.
struct Order {
    std::vector<std::size_t> markers; ///< The start first, and any goal last.
    std::vector<bool> doubtful;       ///< For each place in `markers`, whether the link to the next might be wrong.
    double lead = 2;                  ///< By how much the next best order costs more, in marker spacings, up to 2.
};

} // namespace diorama::extract
