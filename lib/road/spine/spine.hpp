#pragma once

#include "road/line/frames.hpp"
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
    Spine(const Spine&) = delete;
    Spine& operator=(const Spine&) = delete;

    [[nodiscard]] const Centerline& line() const { return line_; }
    [[nodiscard]] const SideEdge& edge(Side side) const { return edges_[static_cast<std::size_t>(side)]; }
    [[nodiscard]] SectionFrame section_frame(std::size_t station) const;

    /// The direction that the cross-section at a station faces.
    [[nodiscard]] Vec3 ahead(std::size_t station) const { return frames_.at(station).ahead; }
    /// The normal of the road's surface there, but for the slope of a road without vertical loops.
    [[nodiscard]] Vec3 up(std::size_t station) const { return frames_.banked_up(station); }

private:
    /// With a tube's sides turned into its tight bends.
    [[nodiscard]] Frame repair_frame(std::size_t station) const;
    [[nodiscard]] Joint joint(std::size_t station, Side side) const;
    [[nodiscard]] std::size_t side_count() const { return framing_ == Framing::tube ? 4 : 2; }

    Framing framing_;
    Centerline line_;
    Frames frames_;
    double overhang_;
    double tallest_;
    std::vector<Vec2> bend_rolls_; ///< For a tube; see `rolls_into_bends`.
    std::array<SideEdge, 4> edges_;
};

} // namespace diorama::road
