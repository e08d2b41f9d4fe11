#include "road/overlaps/meetings.hpp"

#include "road/overlaps/levelling.hpp"
#include "road/spine/edge.hpp"

#include <algorithm>
#include <utility>

namespace diorama::road {
namespace {

/// The repair of a tight bend has its own messages, and often leaves no overlap at all.
bool lies_in_one_bend(const Centerline& line, const Overlap& overlap) {
    const auto& [first, second] = overlap.roads;
    const double way =
        std::min(second.end - first.begin, line.closed ? first.end + line.length - second.begin : line.length);
    return way < (repair_range + 1) * overlap.place[0].width() && !overlap.crosses;
}

/// As on a loop that is left open.
bool is_of_touching_ends(const Centerline& line, const Overlap& overlap) {
    const double reach = 1.1 * overlap.place[0].width();
    return !line.closed && overlap.roads[0].end < reach && overlap.roads[1].begin > line.length - reach;
}

/// Junctions are held in memory, at several hundred bytes a station.
bool are_too_many(const Centerline& line, const std::vector<Overlap>& overlaps) {
    constexpr std::size_t most_stations = 400'000;
    std::size_t stations = 0;
    for (const Overlap& overlap : overlaps)
        for (const OverlappingRoad& road : overlap.roads) for_stations_of(line, road, [&](std::size_t) { ++stations; });
    return stations > most_stations;
}

void make_room_for_junctions(Centerline& line, const std::vector<Overlap>& overlaps) {
    constexpr double steps_in_a_width = 4;
    constexpr double most_steps = 60'000;
    double length = 0;
    for (const Overlap& overlap : overlaps) {
        for (const OverlappingRoad& road : overlap.roads) {
            for_stations_of(line, road, [&](std::size_t i) {
                if (!std::exchange(line.stations[i].is_at_junction, true)) length += glm::length(line.chord(i));
            });
        }
    }
    line = subdivided(line, std::max(line.mean_width() / steps_in_a_width, length / most_steps),
                      [&](std::size_t i) { return line.stations[i].is_at_junction; });
}

} // namespace

std::vector<Meeting> prepare_junctions(Centerline& line, const Section& section, double clearance) {
    const double width = line.mean_width();
    const double height = section.highest - section.lowest;
    double headroom = section.round ? height : std::max(height, 3 * level_tolerance * width);
    if (clearance > 0) headroom = std::max(height, std::min(headroom, clearance));
    constexpr double rounding = 1e-3;
    const auto [overlaps, is_incomplete] = find_overlaps(
        line, {.overhang = section.overhang, .within_height = headroom * (1 - rounding), .is_round = section.round});
    if (is_incomplete) return {{Meeting::Kind::pile, overlaps.back().place}};

    std::vector<Meeting> meetings;
    std::vector<Overlap> level;
    for (const Overlap& overlap : overlaps) {
        const double own_width = std::max(overlap.place[0].width(), overlap.place[1].width());
        const bool can_join = section.is_flat && overlap.place[0].attitude == Attitude::level &&
                              overlap.place[1].attitude == Attitude::level;
        const bool is_level = can_join && overlap.gap() < std::min(level_tolerance * own_width, headroom / 2) &&
                              overlap.greatest_gap < 2.5 * level_tolerance * own_width;
        if (is_level) level.push_back(overlap);
        if (overlap.is_continued || is_of_touching_ends(line, overlap)) continue;
        // The search errs towards finding too much, in height too.
        if (lies_in_one_bend(line, overlap) ||
            (!is_level && overlap.gap() > headroom * (1 - rounding) && overlap.crosses))
            continue;
        const Meeting::Kind joined = overlap.crosses ? Meeting::Kind::level_crossing : Meeting::Kind::side_by_side;
        meetings.push_back({is_level ? joined : Meeting::Kind::clash, overlap.place});
    }
    if (level.empty()) return meetings;
    if (are_too_many(line, level)) return {{Meeting::Kind::pile, level.front().place}};
    make_room_for_junctions(line, level);
    level_overlaps(line, level);
    return meetings;
}

} // namespace diorama::road
