#pragma once

#include "maze/ends/clusters.hpp"
#include "maze/ends/signs.hpp"

namespace diorama::maze {

/// The start_hint of a word, or nothing if the pieces are no text. The dots of letters are passed over.
[[nodiscard]] std::optional<double> hint_of_word(Cluster cluster);

/// Takes a closer look at the marks and dots: one may be a word whose colour is blurred, or bear a letter. What else
/// was found within such a word is a scrap of it, and is removed.
void read_lettering(Signs& signs, const Image& image);

} // namespace diorama::maze
