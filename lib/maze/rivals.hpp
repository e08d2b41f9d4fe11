#pragma once

#include "maze/answer.hpp"

namespace diorama::maze {

/// Weighs the verified answers of all readings of a picture against one another. The first is of the plainest reading.
[[nodiscard]] Solution decide_among(Answers answers);

/// Whether two answers that have a route join the same ends by the same corridors.
[[nodiscard]] bool is_same_answer(const Answer& a, const Answer& b);

/// Whether the best answer is so good that no other reading is worth a look.
[[nodiscard]] bool is_beyond_doubt(const Solution& solution);

} // namespace diorama::maze
