#include "road/line/vertical_loops.hpp"

#include "base/maths.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

/// The segments of a path, counted from one at which the road is surely upright: on a closed path, the lowest.
class Chords {
public:
    Chords(const std::vector<Vec3>& points, bool closed) : points_(points), closed_(closed) {
        if (closed)
            start_ = static_cast<std::size_t>(
                std::ranges::min_element(points, {}, [](const Vec3& point) { return point.z; }) - points.begin());
    }

    [[nodiscard]] std::size_t size() const { return segment_count(points_.size(), closed_); }
    [[nodiscard]] std::size_t point_of(std::size_t chord) const { return (start_ + chord) % points_.size(); }
    [[nodiscard]] Vec3 operator[](std::size_t chord) const {
        return points_[point_of(chord + 1)] - points_[point_of(chord)];
    }
    /// The nearest chord stands in beyond the ends of an open path.
    [[nodiscard]] Vec3 before(std::size_t chord) const {
        return (*this)[chord > 0 ? chord - 1 : (closed_ ? size() - 1 : 0)];
    }
    [[nodiscard]] Vec3 after(std::size_t chord) const {
        return (*this)[closed_ || chord + 1 < size() ? chord + 1 : chord];
    }

    /// 1 for a steep climb, -1 for a steep fall, and else 0.
    [[nodiscard]] int steepness(std::size_t chord) const {
        constexpr double steep_grade = 0.7; // a loop of only four points has more
        const Vec3 step = (*this)[chord];
        if (maths::square(step.z) <= maths::square(steep_grade) * length_squared(Vec2(step))) return 0;
        return step.z > 0 ? 1 : -1;
    }

private:
    const std::vector<Vec3>& points_;
    bool closed_;
    std::size_t start_ = 0;
};

/// Whether the steep chords `first` to `last` take the road over the vertical. A hairpin on a steep hill also comes out
/// heading backwards, but turns about a vertical axis.
bool turns_over(const Chords& chords, std::size_t first, std::size_t last, double width) {
    const Vec2 way_in = unit_or(Vec2(chords.before(first)), Vec2{0});
    const Vec2 way_out = unit_or(Vec2(chords.after(last)), Vec2{0});
    Vec3 axis{0};
    double rise = 0;
    for (std::size_t i = first; i <= last + 1; ++i) {
        constexpr double sharpest_cosine = -0.2; // a square loop passes, and heights that merely zigzag do not
        const Vec3 in = glm::normalize(i > first ? chords[i - 1] : chords.before(first));
        const Vec3 out = glm::normalize(i <= last ? chords[i] : chords.after(last));
        if (glm::dot(in, out) < sharpest_cosine) return false;
        axis += glm::cross(in, out);
        if (i <= last) rise += chords[i].z;
    }
    return std::abs(rise) > width && glm::dot(way_in, way_out) < -0.5 &&
           std::abs(axis.z) < 0.7 * glm::length(Vec2(axis));
}

} // namespace

std::vector<Attitude> find_vertical_loops(const std::vector<Vec3>& points, bool closed, double width) {
    const Chords chords(points, closed);
    std::vector<Attitude> attitudes;
    const auto mark = [&](std::size_t first, std::size_t last) {
        attitudes.resize(points.size());
        for (std::size_t i = first; i <= last; ++i) attitudes[chords.point_of(i)] = Attitude::looping;
    };
    bool is_upside_down = false;
    std::size_t turned_over = 0; // the last chord that turned the road over
    for (std::size_t first = 0, last = 0; first < chords.size(); first = ++last) {
        const int steepness = chords.steepness(first);
        if (steepness == 0) continue;
        while (last + 1 < chords.size() && chords.steepness(last + 1) == steepness) ++last;
        if (!turns_over(chords, first, last, width)) continue;
        mark(is_upside_down ? turned_over : first, last);
        is_upside_down = !is_upside_down;
        turned_over = last;
    }

    constexpr double roll_in_widths = 10;
    double left_to_roll = is_upside_down ? roll_in_widths * width : 0;
    for (std::size_t i = turned_over + 1; left_to_roll > 0 && i < chords.size(); ++i) {
        attitudes[chords.point_of(i)] = Attitude::rolling;
        left_to_roll -= glm::length(chords[i]);
    }
    return attitudes;
}

} // namespace diorama::road
