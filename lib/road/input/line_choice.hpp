#pragma once

#include "formats/geo/geodata.hpp"

namespace diorama::road {

/// The earlier a kind, the more likely it is meant as the course.
enum class LineKind { track, route, line, outline, waypoints };

struct GeoCourse {
    LineKind kind = LineKind::line;
    GeoLine points; ///< Not empty.
    HeightDatum datum = HeightDatum::sea;
    std::string name;
    Place place;
};

/// The line that `track` names by its name or its number, from 1 in the order of their kinds. Without `track`, the
/// lines of the most likely kind, joined if each starts where the one before ends. Adds to `warnings` what that leaves
/// out. Throws Error, with a list of the lines, if the choice is unclear.
[[nodiscard]] GeoCourse choose_line(std::vector<GeoFeature> features, const std::optional<std::string>& track,
                                    std::vector<std::string>& warnings);

} // namespace diorama::road
