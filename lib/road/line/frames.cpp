#include "road/line/frames.hpp"

#include "base/maths.hpp"
#include "geometry/turning.hpp"

namespace diorama::road {

Frames::Frames(const Centerline& line, Framing framing) : line_(line), framing_(framing) {
    if (framing == Framing::plan) return;
    if (framing == Framing::tube && is_too_steep_for_a_level_side()) {
        carry(0, line.segments());
        return;
    }
    const auto is_level = [&](std::size_t i) { return line.stations[i].attitude == Attitude::level; };
    std::size_t turned = 0;
    for (std::size_t first = 0; first < line.segments(); ++first) {
        if (is_level(first)) continue;
        ++turned;
        if (line.previous(first) != first && !is_level(line.previous(first))) continue;
        std::size_t segments = 1;
        while ((line.closed || first + segments < line.segments()) && !is_level((first + segments) % line.size()))
            ++segments;
        carry(first, segments);
    }
    if (line.closed && turned == line.size()) carry(0, turned);
}

Vec3 Frames::ahead(std::size_t station) const {
    const Station& here = line_.stations[station];
    const Vec3 in = chord_of(line_.stations[line_.previous(station)], here, framing_);
    const Vec3 out = chord_of(here, line_.stations[line_.next(station)], framing_);
    return unit_or(unit_or(in, Vec3{0}) + unit_or(out, Vec3{0}), Vec3{1, 0, 0});
}

bool Frames::is_too_steep_for_a_level_side() const {
    constexpr double steepest_sine = 0.8; // 53 degrees
    for (std::size_t i = 0; i < line_.size(); ++i) {
        const Vec3 chord = line_.chord(i);
        if (maths::square(chord.z) > maths::square(steepest_sine) * length_squared(chord)) return true;
        if (glm::dot(Vec2(chord), Vec2(line_.chord(line_.previous(i)))) <= 0 && std::abs(ahead(i).z) > steepest_sine)
            return true;
    }
    return false;
}

/// A level side vector would spin round near the vertical. These frames start level and rotate as little as they can.
/// The twist that then keeps them from ending level is undone evenly, where the road rolls or else all along.
void Frames::carry(std::size_t first, std::size_t segments) {
    if (lefts_.empty())
        for (std::size_t i = 0; i < line_.size(); ++i) lefts_.push_back(level_left(ahead(i)));
    const auto station = [&](std::size_t step) { return (first + step) % line_.size(); };
    const std::size_t last = station(segments);
    const Vec3 wanted = lefts_[last];
    const bool rolls = line_.stations[station(segments - 1)].attitude == Attitude::rolling && framing_ != Framing::tube;

    std::vector<double> twisted{0}; // the length over which the twist has been undone
    Vec3 left = lefts_[first];
    for (std::size_t step = 0; step < segments; ++step) {
        const std::size_t from = station(step);
        const Vec3 direction = unit_or(line_.chord(from), ahead(from));
        left = glm::normalize(carried(left, ahead(from), direction));
        left = glm::normalize(carried(left, direction, ahead(station(step + 1))));
        if (station(step + 1) != first) lefts_[station(step + 1)] = left;
        const bool twists = !rolls || line_.stations[from].attitude == Attitude::rolling;
        twisted.push_back(twisted.back() + (twists ? glm::length(line_.chord(from)) : 0));
    }
    if ((!line_.closed && last + 1 == line_.size() && !rolls) || twisted.back() == 0) return;

    const double twist = maths::atan2(glm::dot(glm::cross(left, wanted), ahead(last)), glm::dot(left, wanted));
    for (std::size_t step = 1; step < segments; ++step) {
        const auto [sin, cos] = maths::sin_cos(twist * twisted[step] / twisted.back());
        Vec3& turned = lefts_[station(step)];
        turned = cos * turned + sin * glm::cross(ahead(station(step)), turned);
    }
    lefts_[last] = wanted;
}

Frame Frames::at(std::size_t station) const {
    const Vec3 forward = ahead(station);
    const Vec3 left = lefts_.empty() ? level_left(forward) : lefts_[station];
    return {forward, left, framing_ == Framing::plan ? Vec3{0, 0, 1} : glm::cross(forward, left),
            chord_of(line_.stations[station], line_.stations[line_.next(station)], framing_)};
}

Vec3 Frames::banked_up(std::size_t station) const {
    const Frame frame = at(station);
    const auto [sin, cos] = maths::sin_cos(line_.stations[station].bank_rad);
    return cos * frame.up + sin * frame.left;
}

} // namespace diorama::road
