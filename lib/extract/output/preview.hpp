#pragma once

#include "draw/figure.hpp"
#include "extract/answer.hpp"
#include "extract/input/drawing.hpp"

namespace diorama::extract {

/// The course over a pale copy of its drawing: numbered points, arrows, crossings ringed, doubtful links in orange.
[[nodiscard]] Figure preview(const Drawing& drawing, const Answer& answer);

/// For a refusal: a panel for each rival, with the option that picks it and what speaks against it.
[[nodiscard]] Figure preview_of_rivals(const Drawing& drawing, std::span<const Answer> rivals);

} // namespace diorama::extract
