#pragma once

#include "extract/line.hpp"
#include "extract/surface.hpp"

#include <array>
#include <optional>

namespace diorama::extract {

struct Trace {
    Line line;
    double width = 0;                      ///< The usual one, in pixels.
    bool outlined = false;                 ///< As its surface is.
    double longest_other = 0;              ///< The length of the longest line that does not hang together with it.
    double share_used = 0;                 ///< Of the length of all the lines that hang together with it.
    std::vector<std::array<Vec2, 2>> gaps; ///< The tips between which it jumps a break in the drawing.
    std::vector<Vec2> doubts;              ///< Junctions at which it might go another way.

    /// Whether the other line is too long for a caption.
    [[nodiscard]] bool has_rival() const;
    /// Whether more of what hangs together with it is unused than a pit lane and some spurs explain.
    [[nodiscard]] bool leaves_much_out() const;
};

/// Follows the main line of a surface straight through its crossings. Nothing if there are only blots or a tangle.
[[nodiscard]] std::optional<Trace> trace_line(const Surface& surface);

/// Traces all the ink of a picture or, where that is doubtful and its boldest ink is not, only that.
[[nodiscard]] std::optional<Trace> trace_picture(const Image& image, const std::vector<Dot>& dots);

} // namespace diorama::extract
