#pragma once

#include "base/image.hpp"
#include "vision/bitmap.hpp"

#include <algorithm>
#include <cstdint>

/// Telling ink from paper. The usual order: `to_grey`, `invert_grey` if `has_light_ink`, `even_out_lighting`, then
/// `at_or_below` the middle of `find_tones`. Only `invert_grey` and `even_out_lighting` need `Layout::grey`.
namespace diorama {

/// Rec. 601 luma.
[[nodiscard]] constexpr std::uint8_t lightness(Color color) {
    return static_cast<std::uint8_t>((77 * color.red + 150 * color.green + 29 * color.blue + 128) >> 8);
}

/// The greatest `chroma` among some pixels of `Layout::rgb`. Written so that the compiler can take many at a time: most
/// of a picture is grey, and is passed over here.
[[nodiscard]] inline int greatest_chroma(const std::uint8_t* rgb, int pixels) {
    std::uint8_t most = 0;
    for (int x = 0; x < pixels; ++x, rgb += 3) {
        const std::uint8_t high = std::max(std::max(rgb[0], rgb[1]), rgb[2]);
        const std::uint8_t low = std::min(std::min(rgb[0], rgb[1]), rgb[2]);
        most = std::max(most, static_cast<std::uint8_t>(high - low));
    }
    return most;
}

[[nodiscard]] Image to_grey(const Image& image);

/// A grey image of `shade_of(color)`.
template <class Shade>
[[nodiscard]] Image shaded(const Image& image, Shade shade_of) {
    Image grey = Image::filled(image.width, image.height, Layout::grey);
    std::vector<Color> row(static_cast<std::size_t>(image.width));
    for (int y = 0; y < image.height; ++y) {
        std::uint8_t* const out = grey.row(y);
        if (image.layout == Layout::rgb) {
            const std::uint8_t* in = image.row(y);
            for (std::size_t x = 0; x < row.size(); ++x, in += 3) out[x] = shade_of(Color{in[0], in[1], in[2]});
        } else {
            image.read_row(y, row.data());
            std::ranges::transform(row, out, shade_of);
        }
    }
    return grey;
}

[[nodiscard]] Image invert_grey(Image grey);

/// Which tone the strokes have, the thinner of the two: -1 or less for dark lines, 1 or more for light ones,
/// 0 for equal shares. Lighting does not sway it.
[[nodiscard]] double ink_skew(const Image& image);

/// Whether the strokes are clearly the lighter tone.
[[nodiscard]] bool has_light_ink(const Image& grey);

/// Dark ink on paper made white everywhere. Dark areas broader than a twelfth of the picture count as shade.
/// A picture whose paper is even already is returned as it is, solid areas included.
[[nodiscard]] Image even_out_lighting(Image grey);

/// The two classes of Otsu's method. A blank picture has no contrast between them.
struct Tones {
    double dark = 0;         ///< The mean of the darker class.
    double light = 0;        ///< The median of the lighter, which the blurred edges of strokes do not drag down.
    double light_spread = 0; ///< How far the grain of the lighter class reaches, as a standard deviation.
    double flat_share = 0;   ///< Of the pixels that have one of the few commonest levels.

    [[nodiscard]] double contrast() const { return light - dark; }
    [[nodiscard]] int middle() const { return static_cast<int>((dark + light) / 2); }
};

/// `margin` is the share of the picture, below a half, to leave out along each side.
[[nodiscard]] Tones find_tones(const Image& grey, double margin = 0);

/// The pixels whose lightness is at most `level`. Grey and 1-bit images are read as they are, with no copy made.
[[nodiscard]] Bitmap at_or_below(const Image& image, int level);

} // namespace diorama
