#pragma once

#include "base/image.hpp"
#include "extract/line.hpp"

namespace diorama::extract {

/// A place on a road, from which the picture is looked at across the road.
struct Station {
    Vec2 at{};
    Vec2 normal{};
    double half_width = 0;

    [[nodiscard]] Vec2 aside(double distance) const { return at + distance * normal; }
};

/// About `count`, evenly spaced along a line that has widths.
[[nodiscard]] std::vector<Station> stations_along(const Line& line, double count);

/// Of the nearest pixel.
[[nodiscard]] Color color_at(const Image& image, Vec2 at);

/// The colour of the road, whatever lines are painted along it.
[[nodiscard]] Color material_at(const Image& image, const Station& station);

} // namespace diorama::extract
