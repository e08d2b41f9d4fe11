#pragma once

#include "base/image.hpp"
#include "base/io/input.hpp"
#include "base/statistics.hpp"
#include "extract/line.hpp"
#include "vision/bitmap.hpp"

#include <memory>
#include <optional>

namespace diorama::extract {

/// Out of 255: colours that differ by less are the same to the eye.
inline constexpr int least_contrast = 14;

/// The pixels that are taken for road.
struct Surface {
    Bitmap mask;
    std::shared_ptr<const Image> shade; ///< The greys that the mask was cut from, for placing edges between pixels.
    bool outlined = false; ///< The road is the space between edges or walls: the light part of `shade`, not the dark.
    int dilation = 0;      ///< By how many pixels the mask reaches beyond each edge, to join dashes or dots.
    bool is_room = false;  ///< In a robot's map: what lies in the road is an obstacle, and not paint.
};

/// A picture that may hold a course.
struct Drawing {
    Image image;                      ///< Opaque.
    Color paper;                      ///< The commonest colour.
    std::vector<Color> materials;     ///< The other colours that fill areas or lines, the commonest first.
    Surface ink;                      ///< What differs clearly from the paper.
    std::optional<Bitmap> free_space; ///< Known for a ROS map.
    bool has_map_greys = false;       ///< It has a few flat greys and hardly anything else, as a robot's map has.
    bool is_jpeg = false;
    std::optional<Document> svg; ///< The file, if it is one.
    double svg_pixels_per_unit = 1;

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

/// Of the nearest pixel.
[[nodiscard]] Color color_at(const Image& image, Vec2 at);

/// The median of each channel, of at least one colour.
[[nodiscard]] Color median_color(std::vector<Color> colors);

/// The pixels of a grey image that are at most `level`.
[[nodiscard]] Surface cut_at(Image shade, double level);

/// Cuts half way between the paper and the ink, unless that would only cut the paper's grain.
/// `margin` is the share of the picture along each side that has no say.
[[nodiscard]] Surface cut_ink(Image shade, double margin = 0);

[[nodiscard]] inline bool covers(const Bitmap& mask, Vec2 at) {
    return mask.test(Pixel(at + 1.5) - 1); // quicker than rounding down, and the same inside the mask
}

/// Of a straight line.
[[nodiscard]] double share_covered(const Bitmap& mask, Vec2 from, Vec2 to);

} // namespace diorama::extract
