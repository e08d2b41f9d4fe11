#pragma once

#include "road/design.hpp"
#include "road/model.hpp"

/// What the user is told about a road. Places name the nearest row of `input`.
namespace diorama::road {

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
[[nodiscard]] std::vector<Message> messages_about(const CourseInput& input, const Model& model);

/// The negative answer for a crossing at which no overpass fits.
[[nodiscard]] Error blocked_overpass(const CourseInput& input, const RoadCrossing& crossing,
                                     const OverpassOptions& options);

} // namespace diorama::road
