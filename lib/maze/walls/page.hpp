#pragma once

#include "vision/threshold.hpp"

#include <optional>

namespace diorama::maze {

enum class WallTone { dark, light };

enum class Lighting {
    judged, ///< Evened out, unless the picture is a flat drawing, whose broad dark parts would be taken for shade.
    evened,
};

/// A picture in even light, from which ink can be taken with more or less strictness about what counts as ink.
class Page {
public:
    /// Strictness 0 is midway between ink and paper. Below the most, all that stands out from the paper's grain is
    /// ink. At the most, so are thin lines that are fainter still.
    static constexpr int most_strict = 4;

    /// With `threshold`, the picture's own levels are split there whatever the strictness.
    Page(const Image& image, WallTone tone, Lighting lighting = Lighting::judged, std::optional<int> threshold = {});

    [[nodiscard]] Bitmap ink(int strictness) const;
    [[nodiscard]] bool is_ink(Pixel at, int strictness) const;

    /// A quick test that no ink lies on a path, at any strictness.
    [[nodiscard]] bool is_clean(const std::vector<Pixel>& path) const;

    /// False where every strictness gives the same ink.
    [[nodiscard]] bool has_shades() const { return step_ > 0; }
    /// Whether the light was left as it is, because the picture seemed a flat drawing.
    [[nodiscard]] bool is_drawing() const { return is_drawing_; }

private:
    [[nodiscard]] int level(int strictness) const {
        return static_cast<int>(middle_ + std::min(strictness, most_strict - 1) * step_);
    }

    Image tones_; ///< The walls are dark in it.
    bool is_drawing_ = false;
    double middle_ = 0;
    double step_ = 0;
    int line_depth_ = 255; ///< How much darker than the paper beside it a line must be.
    mutable std::optional<Bitmap> faint_lines_;
};

/// Whether the paper, or most of the picture, is free of grain and shade, as in a picture that a program drew.
[[nodiscard]] bool is_flat_drawing(const Image& image, const Tones& tones);

} // namespace diorama::maze
