#pragma once

#include "road/input/course_input.hpp"

namespace diorama::road {

/// Reads CSV: bare `x,y[,z]` in metres, or columns named by their headings, in any unit of length, in pixels, or as
/// latitude and longitude. Other columns are ignored, with a warning if they could be the heights. Throws Error with
/// the line.
[[nodiscard]] CourseInput read_table_course(const Document& document);

} // namespace diorama::road
