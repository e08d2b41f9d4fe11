#pragma once

#include "extract/answer.hpp"
#include "extract/input/drawing.hpp"
#include "extract/markers/dots.hpp"

namespace diorama::extract {

/// The course through the dots, with a flaw if they are faint or another order is as likely.
/// Throws Error where they contradict themselves.
[[nodiscard]] Answer marker_course(const Drawing& drawing, const Dots& dots, const ReadOptions& options);

/// The same if the dots look as if they were meant as markers. Where they contradict themselves, that is the flaw of an
/// answer without a line.
[[nodiscard]] std::optional<Answer> propose_markers(const Drawing& drawing, const Dots& dots,
                                                    const ReadOptions& options);

} // namespace diorama::extract
