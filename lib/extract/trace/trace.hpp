#pragma once

#include "extract/input/surface.hpp"
#include "extract/line.hpp"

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
    bool steady = false;                   ///< In width, as the stroke of a pen is.
    int grown = 0;                         ///< As its surface is.
    double guessed = 0;                    ///< The length over which it jumps gaps, or shares one stroke with itself.
    std::vector<DrawnLine> drawn;          ///< All the lines of its surface, its own among them.
    std::vector<std::array<Vec2, 2>> gaps; ///< The tips between which it jumps a break in the drawing.
    std::vector<Vec2> doubts;              ///< Junctions at which it might go another way.

    /// Whether it follows a line along the middle of a wider road.
    [[nodiscard]] bool is_centre_line() const { return drawn_width < width / 2; }
};

/// A rough line keeps within a pixel or two of the middle, and has no widths.
enum class Precision { fine, rough };

/// Follows the line of the piece of a surface that holds `seed` straight through its crossings: as a loop, and from end
/// to end, as far as it has either. None for a blot or a tangle. Gaps may be longer where `ink` shows that something
/// covers the line.
[[nodiscard]] std::vector<Trace> trace_lines(const Surface& surface, Pixel seed, const Bitmap& ink,
                                             Precision precision = Precision::fine);

/// How far from its middle a point still counts as lying on a line.
[[nodiscard]] double reach_of(const Trace& trace);

} // namespace diorama::extract
