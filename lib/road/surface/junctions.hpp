#pragma once

#include "road/surface/surface_map.hpp"

#include <unordered_map>

namespace diorama::road {

/// A point of the road's surface: a station, and -1, 0 or 1 for its left edge, middle or right edge.
struct SurfacePoint {
    std::size_t station = 0;
    int span = 0;
};

/// What two stretches do where they share their ground. The later one dives under the earlier at its very edge, so that
/// only one surface shows and bears, and every sheet and solid stays whole. Barriers sink into the road wherever they
/// would stand on another stretch.
class Junctions {
public:
    /// A cut leaves at least this much of an edge at each end.
    static constexpr double least_share = 0.02;

    /// Looks at the stations that are `is_at_junction`. Both references must outlive this.
    Junctions(const Spine& spine, const Section& section);

    /// Where a point of the section lies at a station whose frame is given.
    [[nodiscard]] Vec3 place(std::size_t station, const SectionFrame& frame, const SectionPoint& point) const {
        return changes_.empty() ? frame.place(point) : place_at_junction(station, frame, point, true);
    }
    /// The same, as if it did not dive.
    [[nodiscard]] Vec3 place_level(std::size_t station, const SectionPoint& point) const {
        return place_at_junction(station, spine_.section_frame(station), point, false);
    }

    [[nodiscard]] bool empty() const { return changes_.empty(); }
    [[nodiscard]] bool changes(std::size_t station) const { return !empty() && changes_.contains(station); }
    [[nodiscard]] bool is_covered(SurfacePoint point) const;
    /// Whether the edge on that side (-1 or 1) leads onto another stretch.
    [[nodiscard]] bool is_open(std::size_t station, int side) const;

    /// How far from `bare` to `covered`, from 0 to 1, the other stretch begins.
    [[nodiscard]] double share_to_cover(SurfacePoint bare, SurfacePoint covered) const;

private:
    struct Change {
        std::array<double, 3> dives{}; ///< For each span; 0 where it is not covered.
        std::array<bool, 2> is_open{};
    };

    [[nodiscard]] Vec3 place_at_junction(std::size_t station, const SectionFrame& frame, const SectionPoint& point,
                                         bool dives) const;
    /// The height of another stretch on about the level of `point`, which lies at `station`.
    [[nodiscard]] std::optional<double> other_road_at(const Vec3& point, std::size_t station, bool only_earlier) const;
    void examine(std::size_t station);

    const Spine& spine_;
    const Section& section_;
    SurfaceMap map_;
    std::unordered_map<std::size_t, Change> changes_;
};

} // namespace diorama::road
