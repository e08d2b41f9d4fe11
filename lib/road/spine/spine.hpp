#pragma once

#include "road/line/centerline.hpp"
#include "road/spine/section.hpp"
#include "road/spine/side_edge.hpp"

#include <array>
#include <vector>

namespace diorama::road {

/// Of a cross-section. Only a tube has a top and a bottom that can fold.
enum class Side : std::size_t { left, right, top, bottom };
inline constexpr std::array all_sides{Side::left, Side::right, Side::top, Side::bottom};

/// Maps the plane of the cross-section at one station into the world.
struct SectionFrame {
    Vec3 centre{};
    std::array<Vec3, 4> arms{}; ///< What a unit towards each Side becomes.
    HalfWidths widths;
    Vec2 roll{1, 0}; ///< The cosine and sine of the bank.

    [[nodiscard]] Vec3 place(const SectionPoint& point) const {
        const Vec2 level = point.placed(widths.left, widths.right);
        const Vec2 banked = level.x * roll + level.y * perpendicular(roll);
        return centre + std::abs(banked.x) * arms[banked.x < 0 ? 0 : 1] +
               std::abs(banked.y) * arms[banked.y > 0 ? 2 : 3];
    }
};

/// A centreline made ready for sweeping: level frames without twist, and sides that never fold.
class Spine {
public:
    /// Corners of more than 100 degrees are rounded, within a hundredth of the road's width.
    Spine(Centerline line, const Section& section);

    [[nodiscard]] const Centerline& line() const { return line_; }
    [[nodiscard]] const SideEdge& edge(Side side) const { return edges_[static_cast<std::size_t>(side)]; }
    [[nodiscard]] SectionFrame section_frame(std::size_t station) const;

    /// The direction that the cross-section at a station faces.
    [[nodiscard]] Vec3 ahead(std::size_t station) const { return frame(station).ahead; }

private:
    struct Frame {
        Vec3 ahead;
        Vec3 left;
        Vec3 up;
        Vec3 chord; ///< To the next station, or zero. Level, unless the section is round.

        [[nodiscard]] Vec3 towards(Side side) const;
        /// The tangent of half the turn towards `side`.
        [[nodiscard]] double turn(Side side) const;
    };

    [[nodiscard]] Frame frame(std::size_t station) const;
    [[nodiscard]] Joint joint(std::size_t station, Side side) const;
    [[nodiscard]] std::size_t side_count() const { return round_ ? 4 : 2; }
    void carry_frames_through_verticals();

    Centerline line_;
    bool round_;
    double overhang_;
    double tallest_;
    std::vector<Vec3> carried_lefts_; ///< Only for a tube that gets too steep to have a level side.
    std::array<SideEdge, 4> edges_;
};

} // namespace diorama::road
