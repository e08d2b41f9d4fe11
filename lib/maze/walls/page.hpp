#pragma once

#include "vision/threshold.hpp"

#include <optional>

namespace diorama::maze {

enum class WallTone { dark, light };

/// How faint a pixel may be and still count as ink. Each level includes those before it.
enum InkLevel {
    strong_ink = -1,
    usual_ink, ///< Midway between the walls and the paper.
    light_ink,
    pale_ink,
    palest_ink,  ///< All that stands out from the grain of the paper.
    faint_lines, ///< Also thin lines that are fainter still.
};

/// A picture in even light, from which ink can be taken at any level.
class Page {
public:
    /// With `threshold`, the picture's own levels are split there for every `InkLevel`.
    Page(const Image& image, WallTone tone, std::optional<int> threshold = {});

    [[nodiscard]] Bitmap ink(InkLevel level) const;
    [[nodiscard]] bool is_ink(Pixel at, InkLevel level) const;

    /// Where a patch of the picture is white, although its paper is not. It has no pixels if the paper is white.
    [[nodiscard]] const Bitmap& glare() const { return glare_; }

    /// A quick test that no ink lies on a path, at any level.
    [[nodiscard]] bool is_clean(const std::vector<Pixel>& path) const;

    /// False where every level gives the same ink.
    [[nodiscard]] bool has_shades() const { return step_ > 0; }
    /// Whether the light was left as it is, because the picture seemed a flat drawing.
    [[nodiscard]] bool is_drawing() const { return is_drawing_; }

private:
    [[nodiscard]] bool has_faint_line_at(Pixel at) const;
    [[nodiscard]] int grey_of(InkLevel level) const {
        return static_cast<int>(middle_ + step_ * static_cast<int>(std::min(level, palest_ink)));
    }

    Image tones_; ///< The walls are dark in it.
    Bitmap glare_;
    bool is_drawing_ = false;
    double middle_ = 0;
    double step_ = 0;
    int paper_ = 0;
    int line_depth_ = 255; ///< How much darker than the paper beside it a line must be.
    mutable std::optional<Bitmap> faint_lines_;
};

/// Whether the paper is free of grain, or the colours are few, as in a picture that a program drew. Its broad dark
/// parts are then no shade.
[[nodiscard]] inline bool is_flat_drawing(const Tones& tones) {
    return tones.light_spread <= 1 || tones.flat_share > 0.85;
}

} // namespace diorama::maze
