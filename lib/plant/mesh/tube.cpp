#include "plant/mesh/tube.hpp"

#include "base/maths.hpp"
#include "geometry/polyline.hpp"

#include <array>
#include <cmath>

namespace diorama::plant {
namespace {

constexpr float fewest_sides = 3;
/// The eye minds a faceted outline more than a branch out of place, so rings get this share of the tolerance.
constexpr float roundness = 0.3F;
/// Rings lie at least this many radii apart.
constexpr float least_gap = 0.5F;
/// A blunt end bulges by this many radii.
constexpr float end_bulge = 0.3F;
/// Where branches share a band, it has this many cells for each, so that each finds one that faces its way.
constexpr std::uint32_t cells_per_outlet = 4;

/// A regular polygon of n sides strays r (pi / n)^2 / 2 from its circle.
std::uint32_t sides_for(float radius, float tolerance) {
    const float sides = std::numbers::pi_v<float> * std::sqrt(radius / (2 * roundness * tolerance));
    return static_cast<std::uint32_t>(std::clamp(sides, fewest_sides, float{most_sides}));
}

/// On the inside of a sharp bend, a ring would cut the one before. Where the line turns back, it is needed all the
/// same.
bool cuts(const Ring& before, const Ring& ring) {
    const float ahead = glm::dot(ring.centre - before.centre, before.tangent + ring.tangent) / 2;
    const float reach = std::max(before.radius, ring.radius);
    return glm::dot(before.tangent, ring.tangent) > 0 && ahead < reach * glm::distance(before.tangent, ring.tangent);
}

void find_bands(std::span<const Ring> rings, std::span<Outlet> outlets) {
    const auto last = static_cast<std::uint32_t>(rings.size() - 2);
    std::uint32_t home = 0;
    for (Outlet& outlet : outlets) {
        // A band that only the rim of the outlet reaches is left whole.
        const float reach = outlet.half_length * (2.F / 3);
        while (home < last && rings[home + 1].distance <= outlet.middle) ++home;
        outlet.first_band = outlet.home_band = outlet.last_band = home;
        while (outlet.first_band > 0 && rings[outlet.first_band].distance > outlet.middle - reach) --outlet.first_band;
        while (outlet.last_band < last && rings[outlet.last_band + 1].distance <= outlet.middle + reach)
            ++outlet.last_band;
    }
}

/// A fine twig tapers to its last point; a stump, or a twig with a branch at its end, gets a cap.
void close_end(std::vector<Ring>& rings, std::span<const Outlet> outlets, float tolerance) {
    const auto reaches_end = [&](const Outlet& outlet) { return outlet.last_band + 2 == rings.size(); };
    if (rings.back().radius > tolerance || std::ranges::any_of(outlets, reaches_end)) {
        Ring cap = rings.back();
        cap.distance += end_bulge * cap.radius;
        cap.centre += cap.tangent * (end_bulge * cap.radius);
        rings.push_back(cap);
    }
    rings.back().sides = 0;
}

void close_start(std::vector<Ring>& rings, std::span<Outlet> outlets) {
    Ring cap = rings.front();
    cap.sides = 0;
    rings.insert(rings.begin(), cap);
    for (Outlet& outlet : outlets)
        for (std::uint32_t* band : {&outlet.first_band, &outlet.home_band, &outlet.last_band}) ++*band;
}

using Circle = std::array<glm::vec2, 2 * most_sides + 1>;

std::array<Circle, most_sides + 1> make_circles() {
    std::array<Circle, most_sides + 1> circles{};
    for (std::uint32_t sides = 1; sides <= most_sides; ++sides) {
        for (std::uint32_t halves = 0; halves <= 2 * sides; ++halves) {
            const auto [sin, cos] = maths::sin_cos_deg(180.0 * halves / sides);
            circles[sides][halves] = {cos, sin};
        }
    }
    return circles;
}

} // namespace

glm::vec2 turn_round_ring(std::uint32_t sides, std::uint32_t halves) {
    static const std::array<Circle, most_sides + 1> circles = make_circles();
    return circles[sides][halves];
}

void RingPlacer::place(std::vector<Ring>& rings, Centerline& line, float start, bool has_free_start,
                       std::span<Outlet> outlets) {
    find_stations(line, outlets);
    rings.clear();
    rings.push_back(ring_at(line, start));
    for (const float station : stations_) {
        const float gap = std::max(least_gap * rings.back().radius, tolerance_);
        if (station - rings.back().distance < gap || line.length() - station < gap) continue;
        if (const Ring ring = ring_at(line, station); !cuts(rings.back(), ring)) rings.push_back(ring);
    }
    rings.push_back(ring_at(line, line.length()));
    find_bands(rings, outlets);
    if (outlets.size() > most_sides) split_crowded_bands(rings, line, outlets);
    if (!outlets.empty()) even_out_sides(rings, outlets);
    close_end(rings, outlets, tolerance_);
    if (has_free_start) close_start(rings, outlets);
}

/// The distances at which the shape needs a ring: where the line bends or its taper changes, and round each outlet.
void RingPlacer::find_stations(const Centerline& line, std::span<const Outlet> outlets) {
    constexpr float longest_opening = 4; // radii, each way
    const std::span<const Centerline::Joint> joints = line.joints();
    stations_.clear();
    for (const Outlet& outlet : outlets) {
        const float half = std::max(outlet.half_length, std::min(0.6F * tolerance_, longest_opening * outlet.radius));
        stations_.push_back(outlet.middle - half);
        stations_.push_back(outlet.middle + half);
    }
    if (joints.size() > 2) {
        points_.clear();
        for (const Centerline::Joint& joint : joints) points_.emplace_back(joint.point);
        for (const std::size_t joint : simplify(points_, false, tolerance_))
            stations_.push_back(joints[joint].distance);
    }
    if (joints.size() > 2 && std::max(joints.front().radius, joints[joints.size() / 2].radius) >= tolerance_ / 2) {
        profile_.clear();
        for (const Centerline::Joint& joint : joints) profile_.emplace_back(joint.distance, joint.radius);
        for (const std::size_t joint : simplify(profile_, false, roundness * tolerance_))
            stations_.push_back(joints[joint].distance);
    }
    std::ranges::sort(stations_);
}

Ring RingPlacer::ring_at(Centerline& line, float distance) const {
    const Centerline::Place place = line.place_at(distance);
    const float radius = line.radius_at(place);
    // Thick wood rounds off the kinks of its centre line.
    const float span = std::min({radius, distance, line.length() - distance});
    const Vec3f behind = line.point_at(distance - span);
    return {.centre = (behind + line.point_at(distance + span)) / 2.F,
            .tangent = line.tangent_at(distance, radius),
            .radius = radius,
            .distance = distance,
            .segment = line.joints()[place.joint].segment,
            .share = place.share,
            .sides = sides_for(radius, tolerance_)};
}

/// A band in which more outlets are at home than a ring can have sides is cut into several.
void RingPlacer::split_crowded_bands(std::vector<Ring>& rings, Centerline& line, std::span<Outlet> outlets) const {
    std::vector<Ring> split;
    std::vector<std::uint32_t> new_band;
    auto outlet = outlets.begin();
    for (std::uint32_t band = 0; band + 1 < rings.size(); ++band) {
        new_band.push_back(static_cast<std::uint32_t>(split.size()));
        const auto end = std::find_if(outlet, outlets.end(), [&](const Outlet& next) { return next.home_band > band; });
        const auto count = static_cast<std::uint32_t>(end - outlet);
        const std::uint32_t parts = (count + most_sides - 1) / most_sides;
        split.push_back(rings[band]);
        for (std::uint32_t part = 1; part < parts; ++part) {
            const float share = static_cast<float>(part) / static_cast<float>(parts);
            split.push_back(ring_at(line, glm::mix(rings[band].distance, rings[band + 1].distance, share)));
        }
        for (std::uint32_t number = 0; outlet != end; ++outlet, ++number) {
            if (parts > 1) outlet->first_band = outlet->last_band = UINT32_MAX;
            outlet->home_band = new_band.back() + number % parts;
        }
    }
    split.push_back(rings.back());
    for (Outlet& each : outlets)
        for (std::uint32_t* band : {&each.first_band, &each.last_band})
            *band = *band == UINT32_MAX ? each.home_band : new_band[*band];
    rings = std::move(split);
}

/// Gives the rings round each opening one number of sides, enough for all the outlets there.
void RingPlacer::even_out_sides(std::span<Ring> rings, std::span<const Outlet> outlets) {
    outlet_counts_.assign(rings.size(), 0);
    for (const Outlet& outlet : outlets)
        for (std::uint32_t band = outlet.first_band; band <= outlet.last_band; ++band) ++outlet_counts_[band];
    for (std::size_t band = 0; band + 1 < rings.size(); ++band) {
        const std::uint32_t count = outlet_counts_[band];
        if (count == 0) continue;
        // Cells finer than the tolerance would be wasted.
        const std::uint32_t cells = count > 1 && 4 * rings[band].radius > tolerance_ ? cells_per_outlet * count : count;
        rings[band + 1].sides = std::max({rings[band + 1].sides, rings[band].sides, std::min(cells, most_sides)});
    }
    for (std::size_t band = rings.size() - 1; band-- > 0;)
        if (outlet_counts_[band] > 0) rings[band].sides = rings[band + 1].sides;
}

void carry_seam(std::span<Ring> rings, const Vec3f& first_seam) {
    Vec3f seam = first_seam;
    for (Ring& ring : rings) ring.seam = seam = square_to(ring.tangent, seam);
}

} // namespace diorama::plant
