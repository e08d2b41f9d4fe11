#include "road/line/centerline.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {

Station between(const Station& from, const Station& to, double share) {
    const auto blend = [share](float a, float b) { return static_cast<float>(a + share * (b - a)); };
    return {.position = from.position + share * (to.position - from.position),
            .distance = from.distance + share * glm::distance(from.position, to.position),
            .left = blend(from.left, to.left),
            .right = blend(from.right, to.right),
            .curvature = blend(from.curvature, to.curvature),
            .bank_rad = blend(from.bank_rad, to.bank_rad),
            .row = 2 * share < 1 ? from.row : to.row,
            .attitude = from.attitude,
            .is_at_junction = from.is_at_junction};
}

void Centerline::measure() {
    length = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        stations[i].distance = length;
        length += glm::length(chord(i));
    }
}

double Centerline::wrapped(double distance) const {
    return std::clamp(closed ? distance - length * std::floor(distance / length) : distance, 0.0, length);
}

std::size_t Centerline::segment_at(double distance) const {
    const auto after = std::ranges::upper_bound(stations, wrapped(distance), {}, &Station::distance);
    return std::min(static_cast<std::size_t>(after - stations.begin()), segments()) - 1;
}

Station Centerline::at(double distance) const {
    const std::size_t segment = segment_at(distance);
    const double run = glm::length(chord(segment));
    const double share = run > 0 ? (wrapped(distance) - stations[segment].distance) / run : 0;
    return between(stations[segment], stations[next(segment)], std::min(share, 1.0));
}

double Centerline::mean_width() const {
    double area = 0;
    for (std::size_t i = 0; i < segments(); ++i) area += stations[i].width() * glm::length(chord(i));
    return area / length;
}

Centerline subdivided(const Centerline& line, double step, const std::function<bool(std::size_t)>& wanted) {
    Centerline fine{.closed = line.closed};
    fine.stations.reserve(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        fine.stations.push_back(line.stations[i]);
        const auto parts = wanted(i) ? static_cast<int>(std::ceil(glm::length(line.chord(i)) / step)) : 1;
        for (int part = 1; part < parts; ++part)
            fine.stations.push_back(between(line.stations[i], line.stations[line.next(i)], double(part) / parts));
    }
    fine.measure();
    return fine;
}

} // namespace diorama::road
