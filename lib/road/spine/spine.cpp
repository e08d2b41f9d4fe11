#include "road/spine/spine.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "road/spine/tube_bends.hpp"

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
    std::size_t first_sharp = 0;
    while (first_sharp < line.size() && !is_sharp(first_sharp)) ++first_sharp;
    if (first_sharp == line.size()) return;

    constexpr int half_arc_steps = 6;
    std::vector<Station> stations;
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

Centerline without_spikes(Centerline line, Framing framing) {
    drop_standstills(line, framing);
    round_sharp_corners(line, framing);
    line.measure();
    return line;
}

Framing framing_for(const Centerline& line, const Section& section) {
    if (section.round) return Framing::tube;
    const auto is_level = [](const Station& station) { return station.attitude == Attitude::level; };
    return std::ranges::all_of(line.stations, is_level) ? Framing::plan : Framing::slope;
}

Vec3 towards(const Frame& frame, Side side) {
    switch (side) {
    case Side::left: return frame.left;
    case Side::right: return -frame.left;
    case Side::top: return frame.up;
    case Side::bottom: break;
    }
    return -frame.up;
}

/// The tangent of half the turn towards `side`.
double turn_towards(const Frame& frame, Side side) {
    const double forward = glm::dot(frame.chord, frame.ahead);
    return forward > 0 ? glm::dot(frame.chord, towards(frame, side)) / forward : 0;
}

} // namespace

Spine::Spine(Centerline line, const Section& section)
    : framing_(framing_for(line, section)), line_(without_spikes(std::move(line), framing_)), frames_(line_, framing_),
      overhang_(section.overhang), tallest_(std::max(section.highest, -section.lowest)) {
    if (section.round) bend_rolls_ = rolls_into_bends(line_, frames_);
    constexpr std::size_t worth_a_thread = 10'000;
    parallel_for(side_count(), line_.size() < worth_a_thread ? side_count() : 1,
                 [&](std::size_t begin, std::size_t end) {
                     for (std::size_t side = begin; side < end; ++side)
                         edges_[side] =
                             SideEdge(line_.size(), line_.closed, [&](std::size_t i) { return joint(i, Side{side}); });
                 });
}

Frame Spine::repair_frame(std::size_t station) const {
    const Frame frame = frames_.at(station);
    if (bend_rolls_.empty()) return frame;
    const Vec2 roll = bend_rolls_[station];
    return {frame.ahead, roll.x * frame.left + roll.y * frame.up, roll.x * frame.up - roll.y * frame.left, frame.chord};
}

Joint Spine::joint(std::size_t station, Side side) const {
    const Station& here = line_.stations[station];
    double reach = (side == Side::left ? here.left : here.right) + overhang_;
    if (here.bank_rad != 0) {
        const auto [sin, cos] = maths::sin_cos(here.bank_rad);
        reach = reach * cos + tallest_ * std::abs(sin);
    }
    const Frame axes = repair_frame(station);
    return {.length = glm::length(axes.chord), .turn = turn_towards(axes, side), .reach = reach};
}

SectionFrame Spine::section_frame(std::size_t station) const {
    const Station& here = line_.stations[station];
    const Frame axes = repair_frame(station);
    SectionFrame placing{
        .centre = here.position, .arms = {axes.left, -axes.left, axes.up, -axes.up}, .widths = {here.left, here.right}};
    for (std::size_t side = 0; side < side_count(); ++side) {
        const Vec2 mitre{0, std::sqrt(1 + maths::square(turn_towards(axes, Side{side})))};
        const Vec2 arm = edges_[side].moved_arm(station).value_or(mitre);
        placing.arms[side] = arm.x * axes.ahead + arm.y * placing.arms[side];
    }
    if (here.bank_rad != 0) {
        const auto [sin, cos] = maths::sin_cos(here.bank_rad);
        placing.roll = {cos, sin};
    }
    if (!bend_rolls_.empty()) placing.roll = bend_rolls_[station];
    return placing;
}

} // namespace diorama::road
