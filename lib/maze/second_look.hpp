#pragma once

#include "maze/answer.hpp"

#include <functional>

namespace diorama::maze {

/// Solves a picture, in the given tone or else in the user's.
using Solver = std::function<Solution(const Image&, std::optional<WallTone>)>;

/// An answer that leaves a doubt may be owed to chance, such as a speck that looks like an arrow, and so may a refusal.
/// A softer and a sharper copy of the picture have other chances. A different answer from either is a rival, and the
/// same answer from both replaces a refusal.
[[nodiscard]] Solution solve_with_second_look(const Image& image, const Solver& solve);

} // namespace diorama::maze
