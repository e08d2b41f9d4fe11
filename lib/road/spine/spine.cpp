#include "road/spine/spine.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::road {
namespace {

constexpr Vec3 zenith{0, 0, 1};

/// A road is shaped in plan, and a tube in space.
Vec3 chord_of(const Station& from, const Station& to, bool round) {
    const Vec3 chord = to.position - from.position;
    return round ? chord : Vec3{chord.x, chord.y, 0};
}

Vec3 level_left(const Vec3& ahead) {
    return unit_or(Vec3{-ahead.y, ahead.x, 0}, Vec3{0, 1, 0});
}

/// A spline that doubles back can visit one place twice in a row.
void drop_standstills(Centerline& line, bool round) {
    const auto coincide = [round](const Station& a, const Station& b) {
        return length_squared(chord_of(a, b, round)) < maths::square(smallest_size / 10);
    };
    const Station last = line.stations.back();
    line.stations.erase(std::unique(line.stations.begin(), line.stations.end(), coincide), line.stations.end());
    while (line.closed && line.size() > 1 && coincide(line.stations.back(), line.stations.front()))
        line.stations.pop_back();
    if (line.size() < 2) line.stations.push_back(last);
}

/// Replaces the corners whose mitre would be a spike by tiny arcs round their outside.
void round_sharp_corners(Centerline& line, bool round) {
    const auto chords = [&](std::size_t i) {
        return std::pair(chord_of(line.stations[line.previous(i)], line.stations[i], round),
                         chord_of(line.stations[i], line.stations[line.next(i)], round));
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

/// `vector` after the least rotation that takes the unit vector `from` to `to`. It is square to `from`.
Vec3 carried(const Vec3& vector, const Vec3& from, const Vec3& to) {
    return glm::normalize(vector - glm::dot(vector, to) / (1 + glm::dot(from, to)) * (from + to));
}

} // namespace

Vec3 Spine::Frame::towards(Side side) const {
    switch (side) {
    case Side::left: return left;
    case Side::right: return -left;
    case Side::top: return up;
    case Side::bottom: break;
    }
    return -up;
}

double Spine::Frame::turn(Side side) const {
    const double forward = glm::dot(chord, ahead);
    return forward > 0 ? glm::dot(chord, towards(side)) / forward : 0;
}

Spine::Spine(Centerline line, const Section& section)
    : line_(std::move(line)), round_(section.round), overhang_(section.overhang), tallest_(section.tallest) {
    drop_standstills(line_, round_);
    round_sharp_corners(line_, round_);
    line_.measure();
    if (round_) carry_frames_through_verticals();

    constexpr std::size_t worth_a_thread = 10'000;
    parallel_for(
        side_count(), line_.size() < worth_a_thread ? side_count() : 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t side = begin; side < end; ++side)
                edges_[side] = SideEdge(line_.size(), line_.closed, [&](std::size_t i) { return joint(i, Side{side}); });
        });
}

/// A level side vector would spin round near the vertical. There the whole tube gets frames that rotate as little as
/// they can, and what twist they gather round a loop is undone evenly along it.
void Spine::carry_frames_through_verticals() {
    const auto is_steep = [&](std::size_t i) {
        constexpr double steepest_sine = 0.8; // 53 degrees
        const Vec3 chord = line_.chord(i);
        return maths::square(chord.z) > maths::square(steepest_sine) * length_squared(chord) ||
               (glm::dot(Vec2(chord), Vec2(line_.chord(line_.previous(i)))) <= 0 &&
                std::abs(ahead(i).z) > steepest_sine);
    };
    std::size_t first_steep = 0;
    while (first_steep < line_.size() && !is_steep(first_steep)) ++first_steep;
    if (first_steep == line_.size()) return;

    std::vector<Vec3> lefts{frame(0).left};
    for (std::size_t i = 0; i < line_.segments(); ++i) {
        const Vec3 direction = glm::normalize(line_.chord(i));
        lefts.push_back(carried(carried(lefts.back(), ahead(i), direction), direction, ahead(line_.next(i))));
    }
    if (line_.closed) {
        const double twist = maths::atan2(glm::dot(glm::cross(lefts.back(), lefts.front()), ahead(0)),
                                          glm::dot(lefts.back(), lefts.front()));
        for (std::size_t i = 0; i < line_.size(); ++i) {
            const auto [sin, cos] = maths::sin_cos(twist * line_.stations[i].distance / line_.length);
            lefts[i] = cos * lefts[i] + sin * glm::cross(ahead(i), lefts[i]);
        }
    }
    carried_lefts_ = std::move(lefts);
}

Spine::Frame Spine::frame(std::size_t station) const {
    const Station& here = line_.stations[station];
    const Vec3 in = chord_of(line_.stations[line_.previous(station)], here, round_);
    const Vec3 out = chord_of(here, line_.stations[line_.next(station)], round_);
    const Vec3 ahead = unit_or(unit_or(in, Vec3{0}) + unit_or(out, Vec3{0}), Vec3{1, 0, 0});
    const Vec3 left = carried_lefts_.empty() ? level_left(ahead) : carried_lefts_[station];
    return {ahead, left, round_ ? glm::cross(ahead, left) : zenith, out};
}

Joint Spine::joint(std::size_t station, Side side) const {
    const Station& here = line_.stations[station];
    double reach = (side == Side::left ? here.left : here.right) + overhang_;
    if (here.bank_rad != 0) {
        const auto [sin, cos] = maths::sin_cos(here.bank_rad);
        reach = reach * cos + tallest_ * std::abs(sin);
    }
    const Frame axes = frame(station);
    return {.length = glm::length(axes.chord), .turn = axes.turn(side), .reach = reach};
}

SectionFrame Spine::section_frame(std::size_t station) const {
    const Station& here = line_.stations[station];
    const Frame axes = frame(station);
    SectionFrame placing{
        .centre = here.position, .arms = {axes.left, -axes.left, axes.up, -axes.up}, .widths = {here.left, here.right}};
    for (std::size_t side = 0; side < side_count(); ++side) {
        const Vec2 mitre{0, std::sqrt(1 + maths::square(axes.turn(Side{side})))};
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
