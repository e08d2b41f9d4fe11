#pragma once

#include "extract/line.hpp"
#include "formats/course_file.hpp"

namespace diorama::extract {

/// Where a picture lies in the world, as in the YAML file of a ROS map.
struct Placement {
    std::optional<double> metres_per_px; ///< Without it, the course stays in pixels.
    Vec2 origin_m{};                     ///< Of the picture's lower left corner.
};

[[nodiscard]] Course course_of(const Line& line, Vec2 image_size, const Placement& placement);

/// Where the rows of a course that was made with this placement lie in the picture.
/// Throws Error for a course in metres where the placement has no scale.
[[nodiscard]] std::vector<Vec2> pixels_of(const Course& course, Vec2 image_size, const Placement& placement);

} // namespace diorama::extract
