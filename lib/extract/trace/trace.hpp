#pragma once

#include "extract/input/drawing.hpp"
#include "vision/regions.hpp"

#include <array>

namespace diorama::extract {

/// A stretch of line between two junctions or tips.
struct DrawnLine {
    std::vector<Vec2> points;
    double width = 0;
    std::size_t part = 0; ///< The same for lines that hang together, and 0 for those that the trace joins.
    bool is_dead_end = false;
};

/// The middle of a road. Lengths are in pixels.
struct Trace {
    Line line;
    double width = 0;                      ///< The usual one.
    double drawn_width = 0;                ///< That of the line which was followed: less, if it is painted on a road.
    bool outlined = false;                 ///< As its surface is.
    int dilation = 0;                      ///< As that of its surface.
    double area = 0;                       ///< Of all its surface, in pixels.
    bool steady = false;                   ///< In width, as the stroke of a pen is.
    double shared = 0;                     ///< The length over which it shares one stroke with itself.
    std::vector<DrawnLine> drawn;          ///< All the lines of its surface, its own among them.
    std::vector<std::array<Vec2, 2>> gaps; ///< The tips between which it jumps a break in the drawing.
    std::vector<Vec2> doubts;              ///< Junctions at which it might go another way.
    bool has_other_layout = false; ///< It could go by a long side road, or take an unclear crossing the other way.

    /// Whether it follows a line along the middle of a wider road.
    [[nodiscard]] bool is_centre_line() const { return drawn_width < width / 2; }
    /// How far from its middle a dot still counts as lying on it, with room for a slip of the hand.
    [[nodiscard]] double reach() const { return width + 2 + extent_of(line.points) / 250; }
};

/// A rough line keeps within a pixel or two of the middle, and has no widths.
enum class Precision { fine, rough };

/// Follows the line of one piece of a surface straight through its crossings: as a loop, and from end to end, as far as
/// it has either, and in each layout that it may have. None for a blot or a tangle.
[[nodiscard]] std::vector<Trace> trace_lines(const Surface& surface, const Region& piece, const Drawing& drawing,
                                             Precision precision);

} // namespace diorama::extract
