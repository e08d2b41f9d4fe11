#pragma once

#include "extract/answer.hpp"
#include "extract/input/drawing.hpp"

namespace diorama::extract {

/// The courses that the picture may show, the likeliest first. None if it has neither markers nor a long line.
/// Throws Error where the options do not fit the picture.
[[nodiscard]] Decision<Answer> read_course(const Drawing& drawing, const ReadOptions& options);

/// The verified answer, or the likeliest if `best_effort` is set or the options name a reading.
/// Otherwise throws `Error::negative`, with the options that pick each of the rivals.
[[nodiscard]] const Answer& chosen_answer(const Decision<Answer>& decision, const ReadOptions& options,
                                          bool best_effort);

} // namespace diorama::extract
