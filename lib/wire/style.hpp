#pragma once

#include "base/color.hpp"
#include "wire/output/fading.hpp"
#include "wire/visibility/linework.hpp"

#include <optional>

namespace diorama::wire {

struct StyleOptions {
    std::vector<Color> colors; ///< For one layer after another, and then again from the first.
    Color background = colors::white;
    double line_width_px = 1;
    std::optional<double> dot_size_px; ///< By default, the more dots the smaller.
    Hidden hidden = Hidden::show;
    bool shaded = false;
    bool fades = false; ///< Whether lines grow fainter where they crowd together.
};

/// How a subject's linework is inked, the same in pixels and in SVG.
struct Style {
    std::vector<Color> inks; ///< One for each layer.
    Color background;
    double line_width_px = 1;
    double dot_size_px = 1;
    Hidden hidden = Hidden::show;
    bool shaded = false;
    std::optional<Fading> fading; ///< In pixels only.

    /// Dashes are thinner than visible lines, as in technical drawing; dimmed lines are fainter.
    [[nodiscard]] double hidden_width_px() const { return line_width_px * (hidden == Hidden::dash ? 0.7 : 1); }
    [[nodiscard]] std::uint8_t hidden_strength() const { return hidden == Hidden::dash ? 255 : faint_strength; }
    [[nodiscard]] double dash_period_px() const { return 5 + 4 * line_width_px; }

    static constexpr std::uint8_t faint_strength = 56; ///< Also of hidden dots, which cannot be dashed.
};

/// Without colours, a lone layer is black, or white on a dark ground, and several get one each
/// unless their faces tell them apart.
/// Throws Error for a colour that would not show, and for more colours than layers.
[[nodiscard]] Style settle_style(const StyleOptions& options, const Subject& subject);

} // namespace diorama::wire
