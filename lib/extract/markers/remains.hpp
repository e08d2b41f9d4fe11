#pragma once

#include "extract/input/drawing.hpp"
#include "extract/trace/trace.hpp"

#include <string>

namespace diorama::extract {

/// A warning if a traced road is dotted with specks, which is all that a strong JPEG leaves of one-pixel markers.
[[nodiscard]] std::optional<std::string> warning_of_lost_markers(const Drawing& drawing, const Trace& trace);

} // namespace diorama::extract
