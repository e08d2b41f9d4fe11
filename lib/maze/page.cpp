#include "maze/page.hpp"

#include "maze/hues.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// A 1-bit image stays packed: the largest mazes are of this kind.
Image with_dark_walls(const Image& image, WallTone tone) {
    if (image.layout != Layout::palette1) return tone == WallTone::light ? invert_grey(to_grey(image)) : to_grey(image);
    Image packed = image;
    for (Color& color : packed.palette) {
        const auto level =
            static_cast<std::uint8_t>(tone == WallTone::light ? 255 - lightness(color) : lightness(color));
        color = {level, level, level};
    }
    return packed;
}

} // namespace

Page::Page(const Image& image, WallTone tone, std::optional<int> threshold)
    : tones_(!threshold && tone == WallTone::dark && is_rainbow(image) ? shaded(image, darkest)
                                                                       : with_dark_walls(image, tone)) {
    if (threshold) {
        middle_ = tone == WallTone::light ? 254 - *threshold : *threshold;
        return;
    }
    if (tones_.has_palette()) {
        middle_ = (tones_.palette[0].red + tones_.palette[1].red - 1) / 2.0;
        return;
    }
    tones_ = even_out_lighting(std::move(tones_));
    // Near the edges lies the table, whose grain would pass for ink; unless the middle has no walls worth the name.
    constexpr double margin = 0.15;
    const Tones whole = find_tones(tones_);
    const Tones inner = find_tones(tones_, margin);
    const Tones& tones = inner.contrast() > whole.contrast() / 4 ? inner : whole;
    middle_ = tones.contrast() > 0 ? tones.middle() : -1;
    // The grain of the paper, and the ripples that JPEG leaves beside an edge, are never ink.
    const double faintest = tones.light - std::max(4 * tones.light_spread, 0.18 * tones.contrast());
    if (tones.contrast() > 0) step_ = std::max(faintest - middle_, 0.1 * tones.contrast()) / most_strict;
    if (ink(-most_strict) == ink(most_strict)) step_ = 0;
}

Bitmap Page::ink(int strictness) const {
    return at_or_below(tones_, static_cast<int>(middle_ + strictness * step_));
}

} // namespace diorama::maze
