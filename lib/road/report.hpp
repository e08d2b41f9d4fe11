#pragma once

#include "formats/json/json_writer.hpp"
#include "road/design.hpp"
#include "road/spine/spine.hpp"

#include <string>
#include <vector>

/// What the user is told about a road. Places name the nearest row of `input`.
namespace diorama::road {

struct SteepestPlace {
    double grade = 0; ///< Rise over run; infinite on a vertical stretch.
    std::size_t row = 0;
};

[[nodiscard]] SteepestPlace steepest_place(const Centerline& line);

struct PlacedRepair {
    Station station;
    Side side = Side::left;
    double kept = 1; ///< See `Repair`.
};

/// In the order of the course.
[[nodiscard]] std::vector<PlacedRepair> repairs_of(const Spine& spine);

/// Adds `closed`, `length`, `scale`, `max_grade`, `min_radius`, `crossings` and what was mended in the course.
void report_design(Json& report, const CourseInput& input, const Design& design);

[[nodiscard]] Json report_repairs(const CourseInput& input, const std::vector<PlacedRepair>& repairs);

/// A line of text about one place in the course.
struct Message {
    Place place;
    std::string problem;
    std::string remedy;
    bool is_warning = false; ///< Otherwise it is of interest only to a user who asks.
};

/// `max_grade` is the limit that the user gave, if any.
[[nodiscard]] std::vector<Message> messages_about(const CourseInput& input, const Design& design,
                                                  std::optional<double> max_grade);
[[nodiscard]] std::vector<Message> messages_about(const CourseInput& input, const std::vector<PlacedRepair>& repairs);

/// The negative answer for a crossing at which no overpass fits.
[[nodiscard]] Error blocked_overpass(const CourseInput& input, const RoadCrossing& crossing,
                                     const OverpassOptions& options);

} // namespace diorama::road
