#pragma once

#include "base/image.hpp"
#include "extract/line.hpp"

#include <optional>
#include <string>

namespace diorama::extract {

enum class Mode { automatic, markers, trace };
enum class OrderRule { automatic, nearest };

struct ReadOptions {
    Mode mode = Mode::automatic;
    OrderRule order = OrderRule::automatic;
    std::optional<bool> closed;
    std::optional<Vec2> start;
    bool reverse = false;
    std::optional<double> spacing_px;
    std::vector<Vec2> earlier; ///< A former version in pixels, whose start and direction a traced course keeps.
};

/// What decided the course.
enum class Evidence {
    line,     ///< Markers, ordered along the line under them.
    bending,  ///< Markers, in their smoothest order.
    nearest,  ///< Markers, each followed by the nearest.
    stroke,   ///< A traced stroke.
    outlines, ///< A traced road between two lines.
};

/// The course in a drawing, in pixels.
struct Reading {
    Evidence evidence = Evidence::line;
    Line line;                               ///< At least two points.
    std::vector<std::size_t> doubtful_links; ///< Each by the point that it leaves, rising.
    std::vector<Vec2> guides;
    std::vector<std::string> warnings;

    [[nodiscard]] bool is_traced() const { return evidence == Evidence::stroke || evidence == Evidence::outlines; }
};

/// Throws `Error::negative` where there is no course, and Error where markers contradict themselves or the options.
[[nodiscard]] Reading read_course(const Image& image, const ReadOptions& options);

} // namespace diorama::extract
