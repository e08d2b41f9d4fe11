#pragma once

#include "road/line/centerline.hpp"

namespace diorama::road {

/// The axes of the cross-section at a station, before it is banked.
struct Frame {
    Vec3 ahead;
    Vec3 left;
    Vec3 up;
    Vec3 chord; ///< To the next station, or zero.
};

/// What a line's frames follow.
enum class Framing {
    plan,  ///< Cross-sections stand upright, whatever the slope.
    slope, ///< They are square to the road, which is level from side to side outside its vertical loops.
    tube,  ///< The same, but a line that gets too steep to have a level side twists as little as it can throughout.
};

/// `to` from `from`; in the plan, without its rise.
[[nodiscard]] inline Vec3 chord_of(const Station& from, const Station& to, Framing framing) {
    const Vec3 chord = to.position - from.position;
    return framing == Framing::plan ? Vec3{chord.x, chord.y, 0} : chord;
}

[[nodiscard]] inline Vec3 level_left(const Vec3& ahead) {
    return unit_or(Vec3{-ahead.y, ahead.x, 0}, Vec3{0, 1, 0});
}

class Frames {
public:
    /// `line` must outlive this.
    Frames(const Centerline& line, Framing framing);

    [[nodiscard]] Frame at(std::size_t station) const;

    /// The normal of the road's surface, its bank included.
    [[nodiscard]] Vec3 banked_up(std::size_t station) const;

private:
    [[nodiscard]] Vec3 ahead(std::size_t station) const;
    [[nodiscard]] bool is_too_steep_for_a_level_side() const;
    void carry(std::size_t first, std::size_t segments);

    const Centerline& line_;
    Framing framing_;
    std::vector<Vec3> lefts_; ///< Empty where all are level.
};

} // namespace diorama::road
