#include "road/scenery/kerbs.hpp"

#include "base/maths.hpp"
#include "geometry/rings.hpp"
#include "road/line/bends.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

/// For the left and the right edge, whether each step of `Bends` has a kerb.
using Wanted = std::array<std::vector<bool>, 2>;

/// The bend runs from step `first` up to `end`, which on a loop may count on past the seam.
void mark_bend(const Bends& bends, std::size_t first, std::size_t end, const Centerline& line, double width,
               Wanted& wanted) {
    constexpr double least_turn = maths::radians(20);
    constexpr double run_out_in_widths = 2.5;
    const std::size_t count = bends.curvatures.size();
    const auto curvature = [&](std::size_t i) { return std::abs(bends.curvatures[i % count]); };
    double turn = 0;
    double tightest = 0;
    for (std::size_t i = first; i < end; ++i) {
        turn += curvature(i) * bends.step;
        tightest = std::max(tightest, curvature(i));
    }
    if (turn < least_turn) return;

    const std::size_t inside = bends.curvatures[first % count] > 0 ? 0 : 1;
    std::size_t apex_end = first;
    for (std::size_t i = first; i < end; ++i) {
        if (curvature(i) < 0.45 * tightest) continue;
        wanted[inside][i % count] = true;
        apex_end = i;
    }
    const std::size_t exit_end = apex_end + static_cast<std::size_t>(run_out_in_widths * width / bends.step) + 1;
    for (std::size_t i = std::max(first + 1, apex_end) - 1; i < (line.closed ? exit_end : std::min(exit_end, count));
         ++i)
        wanted[1 - inside][i % count] = true;
}

Wanted wanted_kerbs(const Bends& bends, const Centerline& line) {
    constexpr double widest_bend_in_widths = 40;
    const double width = line.mean_width();
    const std::size_t count = bends.curvatures.size();
    const auto way = [&](std::size_t i) {
        const double curvature = bends.curvatures[i % count];
        return std::abs(curvature) * widest_bend_in_widths * width < 1 ? 0 : (curvature > 0 ? 1 : -1);
    };
    std::size_t start = 0; // of a bend or a straight
    while (line.closed && start < count && way(start) == way(start + count - 1)) ++start;

    Wanted wanted{std::vector<bool>(count), std::vector<bool>(count)};
    for (std::size_t first = start, end = start; first < start + count; first = end) {
        while (end < start + count && way(end) == way(first)) ++end;
        if (way(first) != 0) mark_bend(bends, first, end, line, width, wanted);
    }
    return wanted;
}

/// Across a kerb, from the road outwards: the share of its width, and of its height.
constexpr std::array<Vec2, 4> kerb_profile{{{0, 0}, {0.35, 1}, {0.85, 1}, {1, -1}}};
using KerbRing = std::array<Vec3, kerb_profile.size()>;

/// From left to right. `raised` is 0 at the ends of a kerb, where it sinks into the road.
KerbRing kerb_ring(const SectionFrame& frame, const Section& section, int side, double raised) {
    const double height = (section.kerb.y - section.kerb.x) / 16;
    KerbRing ring{};
    for (std::size_t k = 0; k < ring.size(); ++k) {
        const auto point = kerb_profile[k];
        ring[side > 0 ? k : ring.size() - 1 - k] =
            frame.place({static_cast<double>(side), side * glm::mix(section.kerb.x, section.kerb.y, point.x),
                         height * glm::mix(-0.25, point.y, raised)});
    }
    return ring;
}

/// The rings at `stations`, and one more near each end, so that the ramps there are short.
std::vector<KerbRing> kerb_rings(const Spine& spine, const Section& section, int side,
                                 const std::vector<std::size_t>& stations) {
    const auto ring_at = [&](std::size_t station, double raised) {
        return kerb_ring(spine.section_frame(station), section, side, raised);
    };
    std::vector<KerbRing> rings;
    const auto add_ramp_top = [&](std::size_t end, std::size_t inner) {
        const KerbRing from = ring_at(end, 1);
        const KerbRing to = ring_at(inner, 1);
        const double share = std::min(0.4, (section.kerb.y - section.kerb.x) / glm::distance(from[1], to[1]));
        KerbRing& ring = rings.emplace_back();
        for (std::size_t k = 0; k < ring.size(); ++k) ring[k] = glm::mix(from[k], to[k], share);
    };
    const bool is_ring = stations.front() == stations.back();
    rings.push_back(ring_at(stations.front(), is_ring ? 1 : 0));
    add_ramp_top(stations[0], stations[1]);
    for (std::size_t i = 1; i + 1 < stations.size(); ++i) rings.push_back(ring_at(stations[i], 1));
    add_ramp_top(stations.back(), stations[stations.size() - 2]);
    rings.push_back(ring_at(stations.back(), is_ring ? 1 : 0));
    return rings;
}

void add_kerb(Mesh& mesh, const std::vector<KerbRing>& rings, double kerb_width) {
    constexpr auto points = static_cast<std::uint32_t>(kerb_profile.size());
    std::vector<Vec3> ridge;
    ridge.reserve(rings.size());
    for (const KerbRing& ring : rings) ridge.push_back((ring[1] + ring[2]) / 2.0);
    const std::vector<double> along = distances_along(ridge, false);
    if (along.back() < kerb_width) return;
    const double repeats = std::max(1.0, std::round(along.back() / (2.5 * kerb_width)));

    for (std::size_t i = 0; i < rings.size(); ++i) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        const KerbRing& ring = rings[i];
        const Vec3 ahead = ridge[std::min(i + 1, rings.size() - 1)] - ridge[i > 0 ? i - 1 : 0];
        for (std::size_t k = 0; k < points; ++k) {
            const Vec3 across = ring[std::min<std::size_t>(k + 1, points - 1)] - ring[k > 0 ? k - 1 : 0];
            mesh.positions.push_back(ring[k]);
            mesh.normals.push_back(unit_or(glm::cross(across, ahead), Vec3{0, 0, 1}));
            mesh.uvs.emplace_back(glm::distance(ring[0], ring[k]) / glm::distance(ring[0], ring.back()),
                                  repeats * along[i] / along.back());
        }
        if (i == 0) continue;
        const auto index = [&](RingPoint at) { return first - points + at.ring * points + at.step; };
        stitch_rings(points - 1, points - 1, [&](RingPoint a, RingPoint b, RingPoint c) {
            mesh.triangles.push_back({index(a), index(b), index(c)});
        });
    }
}

} // namespace

Mesh build_kerbs(const Spine& spine, const Section& section, const Junctions& junctions) {
    const Centerline& line = spine.line();
    const Bends bends = bends_of(line);
    const Wanted wanted = wanted_kerbs(bends, line);
    Mesh mesh{.parts = {part_named("kerb")}};
    for (const int side : {-1, 1}) {
        const std::vector<bool>& steps = wanted[side < 0 ? 0 : 1];
        const auto has_kerb = [&](std::size_t count) {
            const std::size_t segment = count % line.segments();
            const double middle = line.stations[segment].distance + glm::length(line.chord(segment)) / 2;
            return steps[static_cast<std::size_t>(std::llround(middle / bends.step)) % steps.size()] &&
                   line.stations[segment].attitude == Attitude::level && !junctions.is_open(segment, side) &&
                   !junctions.is_open(line.next(segment), side);
        };
        std::size_t start = 0;
        while (line.closed && start < line.segments() && has_kerb(start)) ++start;
        for (std::size_t segment = start; segment < start + line.segments(); ++segment) {
            std::vector<std::size_t> stations;
            for (; segment < start + line.segments() && has_kerb(segment); ++segment)
                stations.push_back(segment % line.size());
            if (stations.empty()) continue;
            stations.push_back(line.next(stations.back()));
            add_kerb(mesh, kerb_rings(spine, section, side, stations), section.kerb.y - section.kerb.x);
        }
    }
    return mesh;
}

} // namespace diorama::road
