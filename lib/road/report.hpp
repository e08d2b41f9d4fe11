#pragma once

#include "formats/json/json_writer.hpp"
#include "road/design.hpp"
#include "road/model.hpp"

#include <vector>

/// The facts about a road. Places name the nearest row of `input`.
namespace diorama::road {

/// A list in a report or a preview ends here: more would help nobody, and cost more than the road.
inline constexpr std::size_t most_listed = 1'000;

inline constexpr std::array side_names{"left", "right", "top", "bottom"};

struct SteepestPlace {
    double grade = 0; ///< Rise over run; infinite on a vertical stretch.
    std::size_t row = 0;
};

[[nodiscard]] SteepestPlace steepest_place(const Centerline& line);

/// Adds `closed`, `length`, `scale`, `max_grade`, `min_radius`, `crossings` and what was mended in the course.
void report_design(Json& report, const CourseInput& input, const Design& design);

/// Adds `vertices`, `faces`, `repairs`, `overlaps` and `checkpoints`.
void report_model(Json& report, const CourseInput& input, const Model& model);

} // namespace diorama::road
