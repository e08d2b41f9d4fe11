#pragma once

#include "extract/line.hpp"
#include "formats/course_file.hpp"

#include <string>

namespace diorama::extract {

/// Where a picture lies in the world, as in the YAML file of a ROS map.
struct MapFrame {
    double metres_per_unit = 1;
    Vec2 origin_m{};    ///< Of the picture's lower left corner.
    double yaw_rad = 0; ///< The picture is turned counter-clockwise about that corner.
};

/// Ties the pixels that are traced to the file's own coordinates, which differ for an SVG, and those to the world.
struct Placement {
    Vec2 size{};        ///< In the file's coordinates.
    Vec2 first_pixel{}; ///< The centre of the top left pixel, in the file's coordinates.
    double pixels_per_unit = 1;
    std::optional<MapFrame> map; ///< Without it, the course stays in the file's coordinates.

    [[nodiscard]] Vec2 to_pixel(Vec2 in_file) const { return (in_file - first_pixel) * pixels_per_unit; }

    /// `x,y` as `--start` takes it.
    [[nodiscard]] std::string position_text(Vec2 pixel) const;

    [[nodiscard]] Course course_of(const Line& line) const;

    /// Where the rows of a course that was made with this placement lie in the picture.
    /// Throws Error for a course in metres where there is no map.
    [[nodiscard]] std::vector<Vec2> pixels_of(const Course& course) const;
};

} // namespace diorama::extract
