#include "road/spine/spine.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "road/line/tight_bends.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

/// A spline that doubles back can visit one place twice in a row.
void drop_standstills(Centerline& line, Framing framing) {
    const auto coincide = [framing](const Station& a, const Station& b) {
        return length_squared(chord_of(a, b, framing)) < maths::square(smallest_size / 10);
    };
    const Station last = line.stations.back();
    line.stations.erase(std::unique(line.stations.begin(), line.stations.end(), coincide), line.stations.end());
    while (line.closed && line.size() > 1 && coincide(line.stations.back(), line.stations.front()))
        line.stations.pop_back();
    if (line.size() < 2) line.stations.push_back(last);
}

/// Replaces the corners whose mitre would be a spike by tiny arcs round their outside.
void round_sharp_corners(Centerline& line, Framing framing) {
    const auto chords = [&](std::size_t i) {
        return std::pair(chord_of(line.stations[line.previous(i)], line.stations[i], framing),
                         chord_of(line.stations[i], line.stations[line.next(i)], framing));
    };
    const auto is_sharp = [&](std::size_t i) {
        constexpr double sharp_cosine = -0.17; // 100 degrees, so that a right angle stays square
        const auto [in, out] = chords(i);
        return glm::dot(in, out) < 0 && glm::dot(in, out) < sharp_cosine * glm::length(in) * glm::length(out);
    };
    std::size_t sharp_count = 0;
    for (std::size_t i = 0; i < line.size(); ++i) sharp_count += is_sharp(i) ? 1 : 0;
    if (sharp_count == 0) return;

    constexpr int half_arc_steps = 6;
    std::vector<Station> stations;
    stations.reserve(line.size() + sharp_count * 2 * half_arc_steps);
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (!is_sharp(i)) {
            stations.push_back(line.stations[i]);
            continue;
        }
        const auto [in, out] = chords(i);
        const double radius = std::min({line.stations[i].width() / 100, glm::length(in) / 10, glm::length(out) / 10});
        const Vec3 sum = glm::normalize(in) + glm::normalize(out);
        const Vec3 difference = glm::normalize(in) - glm::normalize(out);
        const Vec3 outward = glm::normalize(difference);
        const bool reverses = length_squared(sum) < 1e-12;
        const Vec3 across = reverses ? level_left(outward) : glm::normalize(sum);
        const double half_turn = maths::atan2(glm::length(difference), glm::length(sum));
        for (int step = -half_arc_steps; step <= half_arc_steps; ++step) {
            const auto [sin, cos] = maths::sin_cos(half_turn * step / half_arc_steps);
            Station& station = stations.emplace_back(line.stations[i]);
            station.position += radius * (cos * outward + sin * across);
            station.is_row = station.is_row && step == 0;
        }
    }
    line.stations = std::move(stations);
}

double radius_of(const Centerline& line, const Section& tube) {
    return std::max<double>(line.stations.front().left, tube.highest);
}

/// Sets `has_tight_bends` for a tube that had any.
Centerline without_spikes(Centerline line, const Section& section, Framing framing, bool& has_tight_bends) {
    drop_standstills(line, framing);
    if (section.round) {
        line.measure();
        has_tight_bends = open_tight_bends(line, radius_of(line, section));
        if (has_tight_bends) drop_standstills(line, framing);
    }
    round_sharp_corners(line, framing);
    line.measure();
    return line;
}

Framing framing_for(const Centerline& line, const Section& section) {
    if (section.round) return Framing::tube;
    const auto is_level = [](const Station& station) { return station.attitude == Attitude::level; };
    return std::ranges::all_of(line.stations, is_level) ? Framing::plan : Framing::slope;
}

/// The tangent of half the turn, to the left (x) and up (y).
Vec2 turn_of(const Frame& frame) {
    const double forward = glm::dot(frame.chord, frame.ahead);
    return forward > 0 ? Vec2{glm::dot(frame.chord, frame.left), glm::dot(frame.chord, frame.up)} / forward : Vec2{0};
}

Side side_towards(Vec2 turn) {
    if (std::abs(turn.x) >= std::abs(turn.y)) return turn.x > 0 ? Side::left : Side::right;
    return turn.y > 0 ? Side::top : Side::bottom;
}

} // namespace

Spine::Spine(Centerline line, const Section& section)
    : framing_(framing_for(line, section)), line_(without_spikes(std::move(line), section, framing_, has_tight_bends_)),
      frames_(line_, framing_), overhang_(section.overhang), tallest_(std::max(section.highest, -section.lowest)) {
    if (!section.round) repair_edges();
    if (has_tight_bends_) narrow_tube(radius_of(line_, section));
}

void Spine::repair_edges() {
    constexpr std::size_t worth_a_thread = 10'000;
    parallel_for(edges_.size(), line_.size() < worth_a_thread ? edges_.size() : 1,
                 [&](std::size_t begin, std::size_t end) {
                     for (std::size_t side = begin; side < end; ++side)
                         edges_[side] =
                             SideEdge(line_.size(), line_.closed, [&](std::size_t i) { return joint(i, Side{side}); });
                 });
    for (std::size_t side = 0; side < edges_.size(); ++side)
        for (const auto& [station, kept] : edges_[side].repairs()) repairs_.push_back({station, Side{side}, kept});
    std::ranges::stable_sort(repairs_, {}, &PlacedRepair::station);
}

/// A bend that was opened is now about as tight as the tube allows, and is listed as a repair.
void Spine::narrow_tube(double radius) {
    constexpr double tight_share = 0.7;
    radius_shares_ = radius_shares(line_, radius);
    double tightest = 0; // in the bend so far
    for (std::size_t i = 0; i < line_.segments(); ++i) {
        const Vec2 turn = turn_of(frames_.at(i));
        const double tightness = 4 * radius * glm::length(turn) /
                                 (glm::length(line_.chord(line_.previous(i))) + glm::length(line_.chord(i)));
        if (tightness < tight_share) {
            tightest = 0;
            continue;
        }
        if (tightest == 0) repairs_.emplace_back();
        PlacedRepair& repair = repairs_.back();
        if (tightness > tightest) repair = {i, side_towards(turn), repair.kept};
        repair.kept = std::min<double>(repair.kept, radius_shares_[i]);
        tightest = std::max(tightest, tightness);
    }
}

double Spine::shortest_step() const {
    double shortest = line_.length;
    for (std::size_t i = 0; i < line_.segments(); ++i)
        shortest = std::min(shortest, (i + 1 < line_.size() ? line_.stations[i + 1].distance : line_.length) -
                                          line_.stations[i].distance);
    if (has_tight_bends_) shortest *= std::ranges::min(radius_shares_) / 10;
    for (const SideEdge& side : edges_) shortest = std::min(shortest, side.shortest_step());
    return shortest;
}

Joint Spine::joint(std::size_t station, Side side) const {
    const Station& here = line_.stations[station];
    double reach = (side == Side::left ? here.left : here.right) + overhang_;
    if (here.bank_rad != 0) {
        const auto [sin, cos] = maths::sin_cos(here.bank_rad);
        reach = reach * cos + tallest_ * std::abs(sin);
    }
    const Frame axes = frames_.at(station);
    return {.length = glm::length(axes.chord), .turn = turn_of(axes).x * (side == Side::left ? 1 : -1), .reach = reach};
}

SectionFrame Spine::section_frame(std::size_t station) const {
    const Station& here = line_.stations[station];
    const Frame axes = frames_.at(station);
    const Vec2 turn = turn_of(axes);
    SectionFrame placing{
        .centre = here.position, .arms = {axes.left, -axes.left, axes.up}, .widths = {here.left, here.right}};
    if (framing_ == Framing::tube) {
        // A mitre stretches the ring in the direction of the turn.
        const Vec3 stretch = (turn.x * axes.left + turn.y * axes.up) / (1 + std::sqrt(1 + length_squared(turn)));
        const double share = radius_shares_.empty() ? 1 : radius_shares_[station];
        const Vec3 left = share * (axes.left + turn.x * stretch);
        placing.arms = {left, -left, share * (axes.up + turn.y * stretch)};
        return placing;
    }
    const Vec2 mitre{0, std::sqrt(1 + turn.x * turn.x)};
    for (std::size_t side = 0; side < edges_.size(); ++side) {
        const Vec2 arm = edges_[side].moved_arm(station).value_or(mitre);
        placing.arms[side] = arm.x * axes.ahead + arm.y * placing.arms[side];
    }
    if (here.bank_rad != 0) {
        const auto [sin, cos] = maths::sin_cos(here.bank_rad);
        placing.roll = {cos, sin};
    }
    return placing;
}

} // namespace diorama::road
