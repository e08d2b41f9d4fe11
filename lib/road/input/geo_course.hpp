#pragma once

#include "formats/geo/geodata.hpp"
#include "road/input/course_input.hpp"

/// Courses on the globe. They come out in metres east and north of their first point. Both throw Error with the row.
namespace diorama::road {

/// Takes positions as longitude and latitude in degrees onto the plane that touches the globe at the first.
[[nodiscard]] CourseInput projected(CourseInput input);

/// The line that `choose_line` picks.
[[nodiscard]] CourseInput course_of_geodata(Geodata data, const std::optional<std::string>& track);

} // namespace diorama::road
