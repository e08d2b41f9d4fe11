#pragma once

#include "base/image.hpp"
#include "extract/trace/trace.hpp"

namespace diorama::extract {

/// A line that has an edge at the same distance on both sides, a width or more away, is painted along the middle of a
/// road. Gives it the width of that road, or if it finds none, its own width times `factor`.
void widen_centre_line(Trace& trace, const Image& image, double factor);

} // namespace diorama::extract
