#pragma once

#include "draw/figure.hpp"
#include "road/report.hpp"

namespace diorama::road {

/// The plan over the height profile, both with the rows numbered as messages number them. Given heights, crossings,
/// overlaps, repairs and the crossing at which an overpass is `blocked` are marked.
[[nodiscard]] Figure draw_preview(const CourseInput& input, const Model& model,
                                  const std::optional<RoadCrossing>& blocked);

} // namespace diorama::road
