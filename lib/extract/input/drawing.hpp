#pragma once

#include "extract/input/surface.hpp"

#include <cstdlib>
#include <functional>
#include <optional>

namespace diorama::extract {

/// Out of 255: colours that differ by less are the same to the eye.
inline constexpr int least_contrast = 14;

/// A picture that may hold a course.
struct Drawing {
    Image image;                      ///< Opaque.
    Color paper;                      ///< The commonest colour.
    std::vector<Color> materials;     ///< The other colours that fill areas or lines, the commonest first.
    Surface ink;                      ///< What differs clearly from the paper.
    std::optional<Bitmap> free_space; ///< Known for a ROS map.
    std::function<Image()> draw_thin; ///< For an SVG: draws it again with thinner strokes, which do not run together.
    bool has_map_greys = false;       ///< It has a few flat greys and hardly anything else, as a robot's map has.
    bool is_lossy = false;            ///< It was saved as JPEG.

    /// Whether it may be an occupancy map with the unknown in grey all round.
    [[nodiscard]] bool is_grey_map() const { return has_map_greys && paper.red > 64 && paper.red < 240; }
};

/// Lays the picture on a grey against which all of it shows, so that white on transparent is not lost.
[[nodiscard]] Drawing drawing_of(Image image);

/// The greatest difference in a channel, out of 255.
[[nodiscard]] inline int difference(Color a, Color b) {
    return std::max({std::abs(a.red - b.red), std::abs(a.green - b.green), std::abs(a.blue - b.blue)});
}

/// A grey image of every pixel's `difference` from `color`.
[[nodiscard]] Image difference_from(const Image& image, Color color);

/// The pixels of a grey image that are at most `level`.
[[nodiscard]] Surface cut_at(Image shade, double level);

/// Cuts half way between the paper and the ink, unless that would only cut the paper's grain.
/// `margin` is the share of the picture along each side that has no say.
[[nodiscard]] Surface cut_ink(Image shade, double margin = 0);

/// The median of each channel, of at least one colour.
[[nodiscard]] Color median_color(const std::vector<Color>& colors);

inline constexpr double stroke_thinning = 6;

/// The text of an SVG file with every `stroke-width` divided by `stroke_thinning`.
[[nodiscard]] std::string with_thin_strokes(std::string_view svg);

} // namespace diorama::extract
