#pragma once

#include "base/error.hpp"
#include "base/maths.hpp"
#include "geometry/vector.hpp"

namespace diorama {

/// A place on the WGS 84 ellipsoid.
struct LonLat {
    double lon_deg = 0;
    double lat_deg = 0;

    bool operator==(const LonLat&) const = default;
};

/// Longitudes may go round once, as they do in maps that are centred on the Pacific.
[[nodiscard]] inline bool is_on_globe(LonLat place) {
    return std::abs(place.lon_deg) <= 360 && std::abs(place.lat_deg) <= 90;
}

/// The error for a place that is not.
[[nodiscard]] Error not_on_globe();

/// The one projection: straight down onto the plane that touches WGS 84 at `origin`. Heights play no part.
/// A distance from the origin comes out 4 mm short at 10 km, 0.5 m at 50 km, and 510 m at 500 km.
class TangentPlane {
public:
    explicit TangentPlane(LonLat origin);

    [[nodiscard]] LonLat origin() const { return origin_; }

    /// Metres east (x) and north (y) of the origin.
    /// Throws Error, which names no place, if `place` is not on the globe or is over 1000 km away.
    [[nodiscard]] Vec2 east_north(LonLat place) const;

private:
    LonLat origin_;
    maths::SinCos latitude_;
    Vec3 from_centre_;
};

} // namespace diorama
