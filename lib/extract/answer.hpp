#pragma once

#include "extract/input/placement.hpp"
#include "vision/decision.hpp"

#include <functional>
#include <optional>

namespace diorama::extract {

enum class Mode { automatic, markers, trace };
enum class OrderRule { automatic, nearest };

/// Positions and lengths are in pixels.
struct ReadOptions {
    Mode mode = Mode::automatic;
    OrderRule order = OrderRule::automatic;
    std::optional<std::string> reading; ///< The name of the one reading to trace.
    std::optional<bool> closed;
    std::optional<Vec2> start;
    bool reverse = false;
    std::optional<double> spacing_px;
    std::vector<Vec2> earlier;                  ///< A former version, whose start and direction a traced course keeps.
    Placement placement;                        ///< For the positions in messages.
    std::function<void(std::string_view)> note; ///< If set, it is told of every reading that is tried.
};

/// What decided the course.
enum class Evidence {
    line,     ///< Markers, ordered along the line under them.
    bending,  ///< Markers, in their smoothest order.
    nearest,  ///< Markers, each followed by the nearest.
    stroke,   ///< A traced stroke.
    outlines, ///< A traced road between two lines or walls.
};

/// A course that the picture may show, in pixels.
struct Answer : Rival {
    Evidence evidence = Evidence::line;
    Line line;                               ///< At least two points, unless it stands for markers that make no course.
    std::vector<std::size_t> doubtful_links; ///< Each by the point that it leaves, rising.
    std::vector<Vec2> guides;
    std::vector<std::string> warnings;

    [[nodiscard]] bool is_traced() const { return evidence == Evidence::stroke || evidence == Evidence::outlines; }
};

} // namespace diorama::extract
