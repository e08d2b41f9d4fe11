#include "road/overlaps/levelling.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace diorama::road {
namespace {

/// The surface of a stretch, continued beyond its edges.
class Plane {
public:
    Plane(const Centerline& line, const OverlappingRoad& road)
        : line_(line), first_(line.segment_at(road.begin)), last_(first_) {
        for_stations_of(line, road, [&](std::size_t i) { last_ = i; });
    }

    /// Looks all along the stretch for where `point` lies. `height_at` only follows on from there.
    void start_at(Vec2 point) {
        near_ = first_;
        for (std::size_t i = first_; i <= last_; ++i)
            if (distance_to(i, point) < distance_to(near_, point)) near_ = i;
    }

    [[nodiscard]] double height_at(Vec2 point) {
        while (near_ < last_ && distance_to(near_ + 1, point) < distance_to(near_, point)) ++near_;
        while (near_ > first_ && distance_to(near_ - 1, point) < distance_to(near_, point)) --near_;
        const Station& from = line_.stations[near_];
        const Station& to = line_.stations[line_.next(near_)];
        const Station beside = between(from, to, nearest_share<Vec2>(point, from.position, to.position));
        const double to_left = cross(unit_or(Vec2(line_.chord(near_)), Vec2{0}), point - Vec2(beside.position));
        return beside.position.z - (beside.bank_rad == 0 ? 0 : to_left * maths::tan(beside.bank_rad));
    }

private:
    [[nodiscard]] double distance_to(std::size_t segment, Vec2 point) const {
        return distance_to_segment<Vec2>(point, line_.stations[segment].position,
                                         line_.stations[line_.next(segment)].position);
    }

    const Centerline& line_;
    std::size_t first_;
    std::size_t last_;
    std::size_t near_ = 0;
};

/// By station: the change of height (x) and of bank (y).
using Changes = std::map<std::size_t, Vec2>;

void apply(Station& station, Vec2 change) {
    station.position.z += change.x;
    station.bank_rad += static_cast<float>(change.y);
}

/// Stations of earlier stretches get a change of zero, so that no blend disturbs them.
Changes changes_in(Centerline line, const std::vector<Overlap>& overlaps) {
    Changes changes;
    for (const Overlap& overlap : overlaps) {
        Plane plane(line, overlap.roads[0]);
        plane.start_at(line.stations[line.segment_at(overlap.roads[1].begin)].position);
        for_stations_of(line, overlap.roads[0], [&](std::size_t i) { changes.try_emplace(i, 0); });
        for_stations_of(line, overlap.roads[1], [&](std::size_t i) {
            Station& station = line.stations[i];
            const Vec2 middle = station.position;
            const Vec2 aside = perpendicular(unit_or(Vec2(line.chord(i)), Vec2{1, 0})) * (station.width() / 2);
            const double left = plane.height_at(middle + aside);
            const double height = plane.height_at(middle);
            const double bank = maths::atan2(plane.height_at(middle - aside) - left, station.width());
            const Vec2 change{height - station.position.z, bank - station.bank_rad};
            apply(station, change);
            changes.try_emplace(i, 0).first->second += change;
        });
    }
    return changes;
}

/// The change at every station: between two that have one, it fades to zero if there is room.
std::vector<Vec2> blended(const Centerline& line, const Changes& changes) {
    constexpr double gentle_grade = 0.02;
    std::vector<Vec2> all(line.size());
    const auto fade = [&](Changes::const_iterator from, Changes::const_iterator to, bool forward) {
        const auto [first, change] = *from;
        const double start = line.stations[first].distance;
        const auto way_to = [&](std::size_t i) {
            return line.wrapped((line.stations[i].distance - start) * (forward ? 1 : -1));
        };
        const double room = to != changes.end() && to != from ? way_to(to->first) : line.length;
        const double ramp =
            std::min(room, std::max(3 * line.stations[first].width(), std::abs(change.x) / gentle_grade));
        const auto step = [&](std::size_t i) { return forward ? line.next(i) : line.previous(i); };
        for (std::size_t i = first; step(i) != i && !changes.contains(step(i)) && way_to(step(i)) < ramp;) {
            i = step(i);
            all[i] += change * (1 - glm::smoothstep(0.0, ramp, way_to(i)));
        }
    };
    for (auto here = changes.begin(); here != changes.end(); ++here) {
        all[here->first] = here->second;
        if (here->second == Vec2(0)) continue;
        const auto after = std::next(here);
        fade(here, after == changes.end() && line.closed ? changes.begin() : after, true);
        fade(here,
             here == changes.begin() && !line.closed ? changes.end()
                                                     : std::prev(here == changes.begin() ? changes.end() : here),
             false);
    }
    return all;
}

} // namespace

void level_overlaps(Centerline& line, const std::vector<Overlap>& overlaps) {
    const std::vector<Vec2> changes = blended(line, changes_in(line, overlaps));
    for (std::size_t i = 0; i < line.size(); ++i) apply(line.stations[i], changes[i]);
    line.measure();
}

void level_drift(Centerline& line, const std::vector<Overlap>& overlaps) {
    constexpr double most_grade = 0.03;
    // The middle between the gentle profile next below the changes and the one next above them is gentle too.
    std::vector<Vec2> bounds;
    for (const Vec2 change : blended(line, changes_in(line, overlaps))) bounds.emplace_back(change.x);
    const auto limit = [&](std::size_t i, std::size_t neighbour, std::size_t segment) {
        const double most = most_grade * glm::length(Vec2(line.chord(segment)));
        bounds[i] = {std::min(bounds[i].x, bounds[neighbour].x + most),
                     std::max(bounds[i].y, bounds[neighbour].y - most)};
    };
    for (int round = 0; round < (line.closed ? 2 : 1); ++round) {
        for (std::size_t i = 0; i < line.segments(); ++i) limit(line.next(i), i, i);
        for (std::size_t i = line.segments(); i-- > 0;) limit(i, line.next(i), i);
    }
    for (std::size_t i = 0; i < line.size(); ++i) line.stations[i].position.z += (bounds[i].x + bounds[i].y) / 2;
    line.measure();
}

} // namespace diorama::road
