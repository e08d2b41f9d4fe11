#include "extract/verify/stations.hpp"

#include "extract/input/drawing.hpp"
#include "extract/measures.hpp"
#include "geometry/polyline.hpp"

namespace diorama::extract {

std::vector<Station> stations_along(const Line& line, double count) {
    const Line even = evenly_spaced(line, std::max(path_length(line.points, line.closed) / count, 2.0));
    std::vector<Station> stations;
    for (std::size_t index = 0; index < even.points.size(); ++index)
        stations.push_back(
            {even.points[index], perpendicular(tangent_at(even.points, even.closed, index)), even.widths[index] / 2});
    return stations;
}

Color color_at(const Image& image, Vec2 at) {
    const Pixel pixel(glm::clamp(at + 0.5, Vec2(0), Vec2(image.width - 1, image.height - 1)));
    return image.at(pixel.x, pixel.y);
}

Color material_at(const Image& image, const Station& station) {
    std::vector<Color> across;
    for (const double share : {-0.7, -0.45, 0.0, 0.45, 0.7})
        across.push_back(color_at(image, station.aside(share * std::max(station.half_width - 0.75, 0.0))));
    return median_color(across);
}

} // namespace diorama::extract
