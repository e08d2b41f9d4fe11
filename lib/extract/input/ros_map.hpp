#pragma once

#include "extract/input/drawing.hpp"
#include "extract/input/placement.hpp"

namespace diorama::extract {

/// The YAML file of a map, as ROS's map_server reads it.
struct RosMap {
    std::string image; ///< A path, from the folder of the YAML file.
    MapFrame frame;
    bool negate = false;        ///< Black is free, not white.
    bool raw = false;           ///< A pixel's level is its occupancy in percent.
    double free_thresh = 0.196; ///< A pixel is free below this occupancy, from 0 to 1.
};

/// Whether a file is text with the keys `image` or `resolution`.
[[nodiscard]] bool looks_like_ros_map(std::string_view bytes);

/// Throws Error with the line at fault.
[[nodiscard]] RosMap parse_ros_map(Document document);

/// The map's picture in greys, white where it is empty and black where it is occupied, and its free space.
[[nodiscard]] Drawing drawing_of(const Image& image, const RosMap& map);

} // namespace diorama::extract
