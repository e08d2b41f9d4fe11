#include "geometry/globe.hpp"

#include <cmath>

namespace diorama {
namespace {

/// From the centre of the ellipsoid; x points to longitude 0, and z to the north pole.
Vec3 earth_point(LonLat place) {
    constexpr double equator_radius_m = 6'378'137;
    constexpr double eccentricity_squared = 6.69437999014e-3;
    const maths::SinCos longitude = maths::sin_cos_deg(place.lon_deg);
    const maths::SinCos latitude = maths::sin_cos_deg(place.lat_deg);
    const double radius = equator_radius_m / std::sqrt(1 - eccentricity_squared * latitude.sin * latitude.sin);
    return radius *
           Vec3{latitude.cos * longitude.cos, latitude.cos * longitude.sin, (1 - eccentricity_squared) * latitude.sin};
}

} // namespace

Error not_on_globe() {
    return Error("this is not a longitude and a latitude in degrees",
                 "check their order, or export the file in WGS 84");
}

TangentPlane::TangentPlane(LonLat origin)
    : origin_(origin), latitude_(maths::sin_cos_deg(origin.lat_deg)), from_centre_(earth_point({0, origin.lat_deg})) {}

Vec2 TangentPlane::east_north(LonLat place) const {
    constexpr double farthest_m = 1e6; // where the plane has shrunk lengths by about 1%
    if (!is_on_globe(place)) throw not_on_globe();
    const Vec3 offset = earth_point({place.lon_deg - origin_.lon_deg, place.lat_deg}) - from_centre_;
    if (glm::length(offset) > farthest_m)
        throw Error("the point is over 1000 km from the origin",
                    "check the order of longitude and latitude, or remove it");
    return {offset.y, offset.z * latitude_.cos - offset.x * latitude_.sin};
}

} // namespace diorama
