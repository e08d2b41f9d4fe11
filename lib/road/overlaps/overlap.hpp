#pragma once

#include "road/line/centerline.hpp"

#include <array>
#include <limits>
#include <vector>

namespace diorama::road {

/// Two passes of the centreline through about one point of the plan, the earlier first.
using RoadCrossing = std::array<Station, 2>;

/// The first `most` crossings along the course.
[[nodiscard]] std::vector<RoadCrossing> find_crossings(const Centerline& line, std::size_t most);

/// One of two stretches that lie over each other.
struct OverlappingRoad {
    double begin = 0; ///< Distances along the course.
    double end = 0;
    double headroom = 0; ///< The least by which it is above the other, across both widths; negative where it is not.
};

/// Two stretches that cover the same ground, at a crossing or side by side. The seam of a loop cuts one into several.
struct Overlap {
    std::array<OverlappingRoad, 2> roads; ///< The earlier first.
    RoadCrossing place;                   ///< Where their middles are nearest in plan.
    bool crosses = false;                 ///< Whether their middles cross.
    bool is_continued = false;            ///< Whether it is the part before the seam of one that is listed earlier.
    double greatest_gap = 0;              ///< In height, between their middles.

    [[nodiscard]] double gap() const { return std::abs(place[0].position.z - place[1].position.z); }
};

struct OverlapSearch {
    double overhang = 0; ///< How much wider the road is taken on each side.
    double within_height =
        std::numeric_limits<double>::infinity(); ///< Stretches farther above each other do not count.
    double steps_in_a_width = 2;                 ///< How finely the road is looked at.
    bool is_round = false;                       ///< A tube.
    bool skips_loops = false;
};

struct Overlaps {
    std::vector<Overlap> list; ///< By the start of the earlier stretch.
    /// Set where the search was given up, since many passes lie on one another, as the laps of a race do.
    bool is_incomplete = false;
};

/// It errs towards finding too much, by up to one step of the search.
[[nodiscard]] Overlaps find_overlaps(const Centerline& line, const OverlapSearch& search);

/// Calls `visit(i)` for the stations that start the segments of a stretch.
template <class Visit>
void for_stations_of(const Centerline& line, const OverlappingRoad& road, const Visit& visit) {
    for (std::size_t i = line.segment_at(road.begin); i < line.segments() && line.stations[i].distance < road.end; ++i)
        visit(i);
}

} // namespace diorama::road
