#include "extract/markers/tour.hpp"

#include "extract/nearest.hpp"

namespace diorama::extract {
namespace {

/// The nearest few, and beyond them the nearest in each direction: a straight's next marker is far, but alone there.
std::vector<std::size_t> likely_links(const std::vector<Vec2>& points, const PointIndex& index, std::size_t from) {
    constexpr std::size_t searched = 48;
    constexpr std::size_t always_kept = 5;
    constexpr std::size_t most_kept = 20;
    constexpr double same_direction = 0.978; // the cosine of 12 degrees
    std::vector<std::size_t> links;
    std::vector<Vec2> taken;
    for (const std::size_t to : index.nearest(points[from], searched)) {
        if (to == from || links.size() == most_kept) continue;
        const Vec2 way = direction(points[from], points[to]);
        const auto hides = [&](Vec2 nearer) { return glm::dot(nearer, way) > same_direction; };
        if (links.size() >= always_kept && std::ranges::count_if(taken, hides) > 1) continue;
        links.push_back(to);
        taken.push_back(way);
    }
    return links;
}

} // namespace

TourCost::TourCost(const Markers& places, const Bitmap& ink) : markers(places), neighbours(places.size()) {
    constexpr double least_share_on_ink = 0.7;
    const PointIndex index(markers.points);
    std::vector<Vec2> half_ways; // markers are ink themselves
    for (std::size_t from = 0; from < markers.size(); ++from) {
        std::vector<std::size_t> links = likely_links(markers.points, index, from);
        spacing += glm::distance(markers.points[from], markers.points[links[0]]) / static_cast<double>(markers.size());
        half_ways.push_back((markers.points[from] + markers.points[links[0]]) / 2.0);
        if (markers.is_goal(from)) links.push_back(0);
        for (const std::size_t to : links) {
            if (std::ranges::count(neighbours[from], to) > 0) continue;
            neighbours[from].push_back(to);
            neighbours[to].push_back(from);
        }
    }
    near_ink = dilated(ink, static_cast<int>(spacing / 10) + 1);
    if (share_of(half_ways, [&](Vec2 at) { return covers(*near_ink, at); }) < least_share_on_ink) near_ink.reset();
}

double TourCost::link(std::size_t from, std::size_t to) const {
    constexpr double spacings_in_tie = -10'000;
    constexpr double off_ink_surcharge = 3;
    if (from > to) std::swap(from, to); // so that both directions cost the same to the last bit
    if (from == 0 && markers.is_goal(to)) return spacings_in_tie * spacing;
    const double length = glm::distance(markers.points[from], markers.points[to]);
    if (!near_ink || markers.is_guide[from] || markers.is_guide[to]) return length;
    return length * (1 + off_ink_surcharge * (1 - share_covered(*near_ink, markers.points[from], markers.points[to])));
}

double TourCost::turn(std::size_t before, std::size_t at, std::size_t after) const {
    constexpr double weight = 2;
    if (markers.has_goal && (at == 0 || markers.is_goal(at))) return 0;
    const Vec2 in = markers.points[at] - markers.points[before];
    const Vec2 out = markers.points[after] - markers.points[at];
    const double in_length = glm::length(in);
    const double out_length = glm::length(out);
    const double squared_chord = std::max(2 - 2 * glm::dot(in, out) / (in_length * out_length + 1e-9), 0.0);
    // People dot a bend closely, so a turn between long links is the less likely. The plain angle keeps straights
    // straight.
    return weight * (squared_turn(squared_chord) * (spacing + (in_length + out_length) / 2) +
                     spacing * std::sqrt(squared_chord));
}

} // namespace diorama::extract
