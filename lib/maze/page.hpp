#pragma once

#include "base/image.hpp"
#include "vision/bitmap.hpp"

#include <optional>

namespace diorama::maze {

enum class WallTone { dark, light };

/// A picture made ready to be read as ink and paper, with more or less strictness about what counts as ink.
class Page {
public:
    /// Strictness 0 is midway between ink and paper. At the most, all that stands out from the paper's grain is ink.
    static constexpr int most_strict = 7;

    /// With `threshold`, the picture's own levels are split there whatever the strictness.
    Page(const Image& image, WallTone tone, std::optional<int> threshold);

    [[nodiscard]] Bitmap ink(int strictness) const;

    /// False where every strictness gives the same ink.
    [[nodiscard]] bool has_shades() const { return step_ > 0; }

private:
    Image tones_; ///< The walls are dark in it.
    double middle_ = 0;
    double step_ = 0;
};

} // namespace diorama::maze
