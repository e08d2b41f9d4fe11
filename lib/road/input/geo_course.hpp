#pragma once

#include "formats/json/json_reader.hpp"
#include "road/input/course_input.hpp"

#include <string_view>

/// Courses on the globe. They come out in metres east and north of their first point. All throw Error with the row.
namespace diorama::road {

/// Takes positions as longitude and latitude in degrees onto the plane that touches the WGS 84 ellipsoid at the first.
[[nodiscard]] CourseInput projected(CourseInput input);

/// The one line of a GeoJSON file: a LineString, several that follow on one another, or else a Polygon.
[[nodiscard]] CourseInput survey_of_geojson(const JsonView& root);

/// The one track of a GPX file with its segments joined, or else its one route, or else its waypoints.
[[nodiscard]] CourseInput survey_of_gpx(std::string_view text);

} // namespace diorama::road
