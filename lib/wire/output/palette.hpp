#pragma once

#include "base/image.hpp"

#include <atomic>
#include <span>

namespace diorama::wire {

/// The 256 colours of a shaded GIF. All its frames share them, so that nothing flickers.
class Palette {
public:
    /// Chosen for pictures like the samples, which are grey, RGB or RGBA. The background stays exact.
    Palette(std::span<const Image> samples, Color background);

    [[nodiscard]] const std::vector<Color>& colors() const { return colors_; }

    /// The picture in `Layout::palette8`. Safe to call from several threads.
    [[nodiscard]] Image apply(Image picture) const;

private:
    [[nodiscard]] std::uint8_t index_of(Color color) const;

    std::vector<Color> colors_;
    /// For each cell of colour space, the nearest colour after the background. It is 0 until it is first needed.
    mutable std::vector<std::atomic<std::uint8_t>> nearest_;
};

} // namespace diorama::wire
