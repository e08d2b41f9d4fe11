#pragma once

#include "draw/figure.hpp"

namespace diorama {

/// The colours that previews share.
namespace inks {

inline constexpr Color text{40, 44, 52};
inline constexpr Color faint{140, 146, 156};
inline constexpr Color grid{228, 231, 236};
inline constexpr Color blue{31, 104, 200};
inline constexpr Color red{214, 45, 40};
inline constexpr Color green{30, 145, 70};
inline constexpr Color orange{240, 140, 20};
inline constexpr Color purple{135, 70, 190};

/// From dark violet at 0 through green to yellow at 1, rising steadily in lightness.
[[nodiscard]] Color ramp(double share);

} // namespace inks

/// A framed graph or map in a Figure, with a grid and numbered axes. Data has y up.
class Plot {
public:
    struct Options {
        std::string title;
        std::string x_label;
        std::string y_label;
        bool equal_scales = false; ///< For a map.
    };

    /// Draws the frame, title and axes inside `area` of the figure, to show at least `data`, which may be flat.
    Plot(Figure& figure, const Box2& area, const Box2& data, const Options& options);

    [[nodiscard]] Vec2 to_figure(Vec2 point) const;
    /// Leaves out points within a fraction of a pixel of the one before.
    [[nodiscard]] std::vector<Vec2> to_figure(std::span<const Vec2> points) const;

    /// The frame in the figure, and the data that it spans.
    [[nodiscard]] const Box2& frame() const { return frame_; }
    [[nodiscard]] const Box2& shown() const { return shown_; }

private:
    void draw_axes(Figure& figure) const;

    Box2 frame_;
    Box2 shown_;
};

} // namespace diorama
