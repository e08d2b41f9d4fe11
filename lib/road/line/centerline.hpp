#pragma once

#include "base/limits.hpp"
#include "geometry/polyline.hpp"

#include <cstdint>
#include <functional>
#include <vector>

namespace diorama::road {

inline constexpr Limit station_limit{"samples along a course", 20'000'000};

/// How the road is turned about its own direction.
enum class Attitude : std::uint8_t {
    level,   ///< From side to side, but for its bank.
    looping, ///< In a vertical loop, whose middle it faces.
    rolling, ///< Upright again, after half a loop.
};

/// One cross-section's place on the road. There can be millions, hence the floats.
struct Station {
    Vec3 position{};
    double distance = 0; ///< Along the road, slopes included.
    float left = 0;      ///< From the centreline to that edge.
    float right = 0;
    float curvature = 0;                 ///< In plan, positive in a left turn.
    float bank_rad = 0;                  ///< Positive with the left edge down.
    std::uint32_t row = 0;               ///< The nearest row of the course file,
    bool is_row = false;                 ///< whether this is its very point,
    bool height_given = false;           ///< and whether the file gives its height.
    Attitude attitude = Attitude::level; ///< Of the segment that starts here.
    bool is_at_junction = false;         ///< Whether that segment may share its ground with another stretch.

    [[nodiscard]] double width() const { return static_cast<double>(left) + right; }
};

/// The station `share` of the way from one to the next.
[[nodiscard]] Station between(const Station& from, const Station& to, double share);

/// The middle of the road: two or more stations in the world frame. A closed one does not repeat its first.
struct Centerline {
    std::vector<Station> stations;
    bool closed = false;
    double length = 0;

    /// Sets `length` and the distances from the positions.
    void measure();

    [[nodiscard]] std::size_t size() const { return stations.size(); }
    [[nodiscard]] std::size_t segments() const { return segment_count(size(), closed); }

    /// At an end of an open course, the station itself.
    [[nodiscard]] std::size_t next(std::size_t i) const { return i + 1 < size() ? i + 1 : (closed ? 0 : i); }
    [[nodiscard]] std::size_t previous(std::size_t i) const { return i > 0 ? i - 1 : (closed ? size() - 1 : i); }
    [[nodiscard]] Vec3 chord(std::size_t segment) const {
        return stations[next(segment)].position - stations[segment].position;
    }

    /// Beyond the ends, a loop goes round again and an open course stops.
    [[nodiscard]] double wrapped(double distance) const;
    [[nodiscard]] std::size_t segment_at(double distance) const;
    [[nodiscard]] Station at(double distance) const;

    [[nodiscard]] double mean_width() const;
};

/// `line` with each segment for which `wanted(segment)` holds cut into equal parts no longer than `step`.
[[nodiscard]] Centerline subdivided(const Centerline& line, double step,
                                    const std::function<bool(std::size_t)>& wanted);

} // namespace diorama::road
