#include "plant/mesh/tube.hpp"

#include "base/maths.hpp"
#include "geometry/polyline.hpp"
#include "plant/directions.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::plant {
namespace {

constexpr double fewest_sides = 3;
constexpr double most_sides = 28;
/// The eye minds a faceted outline more than a branch out of place, so rings get this share of the tolerance.
constexpr double roundness = 0.3;
/// Rings lie at least this many radii apart.
constexpr double least_gap = 0.5;
/// A blunt end bulges by this many radii.
constexpr double end_bulge = 0.3;

/// A regular polygon of n sides strays r (pi / n)^2 / 2 from its circle.
std::uint32_t sides_for(double radius, double tolerance) {
    const double sides = maths::pi * std::sqrt(radius / (2 * roundness * tolerance));
    return static_cast<std::uint32_t>(std::clamp(sides, fewest_sides, most_sides));
}

/// The distances of the joints that the shape needs: where the line bends, or its taper changes.
void add_joints(std::vector<double>& stations, const Centerline& line, double tolerance) {
    if (line.points.size() < 3) return;
    for (const std::size_t joint : simplify(line.points, false, tolerance)) stations.push_back(line.distances[joint]);
    if (line.radii.front() < tolerance && line.radii[line.radii.size() / 2] < tolerance) return;
    std::vector<Vec2> profile;
    profile.reserve(line.radii.size());
    for (std::size_t joint = 0; joint < line.radii.size(); ++joint)
        profile.emplace_back(line.distances[joint], line.radii[joint]);
    for (const std::size_t joint : simplify(profile, false, roundness * tolerance / 2))
        stations.push_back(line.distances[joint]);
}

Ring ring_at(const Centerline& line, double distance, double tolerance) {
    const double radius = line.radius_at(distance);
    // Thick wood rounds off the kinks of its centre line.
    const double span = std::min({radius, distance, line.length() - distance});
    const Vec3 rounded = (line.point_at(distance - span) + line.point_at(distance + span)) / 2.0;
    return {.distance = distance,
            .radius = radius,
            .centre = rounded,
            .tangent = line.tangent_at(distance, radius),
            .sides = sides_for(radius, tolerance)};
}

/// Gives the rings round each opening one number of sides, enough for all the outlets there.
void even_out_sides(std::span<Ring> rings, std::span<const Outlet> outlets) {
    if (outlets.empty()) return;
    std::vector<std::uint32_t> outlet_counts(rings.size());
    for (const Outlet& outlet : outlets) {
        const auto [first, last] = bands_under(rings, outlet);
        for (std::uint32_t band = first; band <= last; ++band) ++outlet_counts[band];
    }
    for (std::size_t band = 0; band + 1 < rings.size(); ++band)
        if (outlet_counts[band] > 0)
            rings[band + 1].sides = std::max({rings[band + 1].sides, rings[band].sides, outlet_counts[band]});
    for (std::size_t band = rings.size() - 1; band-- > 0;)
        if (outlet_counts[band] > 0) rings[band].sides = rings[band + 1].sides;
}

/// A fine twig tapers to its last point; a stump, or a twig with a branch at its end, gets a cap.
void close_end(std::vector<Ring>& rings, std::span<const Outlet> outlets, double tolerance) {
    const auto reaches_end = [&](const Outlet& outlet) {
        return bands_under(rings, outlet).second + 2 == rings.size();
    };
    if (rings.back().radius > tolerance || std::ranges::any_of(outlets, reaches_end)) {
        Ring cap = rings.back();
        cap.distance += end_bulge * cap.radius;
        cap.centre += cap.tangent * (end_bulge * cap.radius);
        rings.push_back(cap);
    }
    rings.back().sides = 0;
}

/// Among the bands that can hold an opening, which leaves out those that end in a point.
std::uint32_t band_at(std::span<const Ring> rings, double distance) {
    const auto first = rings.begin() + (rings.front().sides == 0 ? 1 : 0);
    const auto last = rings.end() - (rings.back().sides == 0 ? 2 : 1);
    return static_cast<std::uint32_t>(std::ranges::upper_bound(first + 1, last, distance, {}, &Ring::distance) - 1 -
                                      rings.begin());
}

} // namespace

Vec3 Centerline::point_at(double distance) const {
    return point_along(points, distances, distance);
}

double Centerline::radius_at(double distance) const {
    const auto after = std::upper_bound(distances.begin() + 1, distances.end() - 1, distance);
    const auto joint = static_cast<std::size_t>(after - distances.begin());
    const double span = distances[joint] - distances[joint - 1];
    const double share = span > 0 ? std::clamp((distance - distances[joint - 1]) / span, 0.0, 1.0) : 1;
    return glm::mix(radii[joint - 1], radii[joint], share);
}

Vec3 Centerline::tangent_at(double distance, double radius) const {
    return unit_or(point_at(distance + 2 * radius) - point_at(distance - 2 * radius), upward);
}

void place_rings(std::vector<Ring>& rings, const Centerline& line, double start, std::span<const Outlet> outlets,
                 double tolerance) {
    std::vector<double> stations;
    stations.reserve(line.points.size() + 2 * outlets.size());
    add_joints(stations, line, tolerance);
    for (const Outlet& outlet : outlets) stations.insert(stations.end(), {outlet.from, outlet.to});
    std::ranges::sort(stations);

    rings.assign(1, ring_at(line, start, tolerance));
    for (const double station : stations) {
        const double gap = std::max(least_gap * rings.back().radius, tolerance);
        if (station - rings.back().distance >= gap && line.length() - station >= gap)
            rings.push_back(ring_at(line, station, tolerance));
    }
    rings.push_back(ring_at(line, line.length(), tolerance));
    even_out_sides(rings, outlets);
    close_end(rings, outlets, tolerance);
}

void carry_seam(std::span<Ring> rings, const Vec3& first_seam) {
    Vec3 seam = first_seam;
    for (Ring& ring : rings) ring.seam = seam = square_to(ring.tangent, seam);
}

std::pair<std::uint32_t, std::uint32_t> bands_under(std::span<const Ring> rings, const Outlet& outlet) {
    // A band that only the rim of the outlet reaches is left whole.
    const double rim = (outlet.to - outlet.from) / 6;
    return {band_at(rings, outlet.from + rim), band_at(rings, outlet.to - rim)};
}

std::uint32_t home_band(std::span<const Ring> rings, const Outlet& outlet) {
    return band_at(rings, (outlet.from + outlet.to) / 2);
}

} // namespace diorama::plant
