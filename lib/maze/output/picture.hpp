#pragma once

#include "draw/figure.hpp"
#include "maze/answer.hpp"

namespace diorama::maze {

enum class PathStyle { centered, shortest };

struct Style {
    PathStyle path = PathStyle::centered;
    std::optional<Color> color;          ///< By default a strong one that the picture does not have.
    std::optional<double> line_width_px; ///< By default to suit the corridors.
};

inline constexpr Color start_color{0, 170, 60};
inline constexpr Color goal_color{225, 20, 30};

/// The route as it is drawn, from start to goal. A whole number is the centre of a pixel.
[[nodiscard]] std::vector<Vec2> route_line(const Answer& answer, PathStyle style);

/// `line` and both ends as shapes over the picture, in which a pixel of the maze is `zoom` pixels wide.
[[nodiscard]] Figure route_figure(Image picture, int zoom, const Answer& answer, std::vector<Vec2> line,
                                  const Style& style);

/// The same in pixels. The raw path, at no set width, colours exactly its own; where that would be too thin to see,
/// its surroundings are tinted too. A vast 1-bit picture gets hard edges, at a sixth of the memory.
[[nodiscard]] Image route_picture(Image picture, int zoom, const Answer& answer, std::vector<Vec2> line,
                                  const Style& style);

/// By how much to enlarge a maze of this size for a screen.
[[nodiscard]] int comfortable_zoom(const Bitmap& maze);

/// Each pixel becomes a square of `zoom` in the colour of the last layer that holds it, or else in `ground`.
struct Layer {
    const Bitmap& pixels;
    Color color;
};
[[nodiscard]] Image layered_picture(Color ground, const std::vector<Layer>& layers, int zoom);

} // namespace diorama::maze
