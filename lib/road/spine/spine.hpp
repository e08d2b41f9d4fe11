#pragma once

#include "road/line/frames.hpp"
#include "road/spine/section.hpp"
#include "road/spine/side_edge.hpp"

#include <array>
#include <vector>

namespace diorama::road {

/// Of a cross-section. Only a tube has a top and a bottom that can fold.
enum class Side : std::size_t { left, right, top, bottom };

struct PlacedRepair {
    std::size_t station = 0; ///< The tightest of the bend.
    Side side = Side::left;  ///< Its inside.
    double kept = 1;         ///< The share of that side's width that is left at its narrowest.
};

/// Maps the plane of the cross-section at one station into the world.
struct SectionFrame {
    Vec3 centre{};
    std::array<Vec3, 3> arms{}; ///< What a unit to the left, to the right and up becomes.
    HalfWidths widths;
    Vec2 roll{1, 0}; ///< The cosine and sine of the bank.

    [[nodiscard]] Vec3 place(const SectionPoint& point) const {
        const Vec2 level = point.placed(widths.left, widths.right);
        const Vec2 banked = level.x * roll + level.y * perpendicular(roll);
        return centre + std::abs(banked.x) * arms[banked.x < 0 ? 0 : 1] + banked.y * arms[2];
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
    [[nodiscard]] SectionFrame section_frame(std::size_t station) const;

    /// In the order of the course.
    [[nodiscard]] const std::vector<PlacedRepair>& repairs() const { return repairs_; }

    /// Between two stations, along the middle or an edge.
    [[nodiscard]] double shortest_step() const;

    /// The direction that the cross-section at a station faces.
    [[nodiscard]] Vec3 ahead(std::size_t station) const { return frames_.at(station).ahead; }
    /// The normal of the road's surface there, but for the slope of a road without vertical loops.
    [[nodiscard]] Vec3 up(std::size_t station) const { return frames_.banked_up(station); }

private:
    [[nodiscard]] Joint joint(std::size_t station, Side side) const;
    void repair_edges();
    void narrow_tube(double radius);

    Framing framing_;
    bool has_tight_bends_ = false; ///< Only for a tube.
    Centerline line_;
    Frames frames_;
    double overhang_;
    double tallest_;
    std::array<SideEdge, 2> edges_;
    std::vector<float> radius_shares_; ///< For a tube; empty if all are 1.
    std::vector<PlacedRepair> repairs_;
};

} // namespace diorama::road
