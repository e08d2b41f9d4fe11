#pragma once

#include "base/color.hpp"
#include "wire/linework.hpp"

#include <optional>

namespace diorama::wire {

struct StyleOptions {
    std::vector<Color> colors; ///< For one part after another, and then again from the first.
    Color background = colors::white;
    double line_width_px = 1;
    std::optional<double> dot_size_px; ///< By default, the more dots the smaller.
    Hidden hidden = Hidden::show;
};

/// How a scene's linework is inked, the same in pixels and in SVG.
struct Style {
    std::vector<Color> inks; ///< One for each part.
    Color background;
    double line_width_px = 1;
    double dot_size_px = 1;
    Hidden hidden = Hidden::show;

    /// Dashes are thinner than visible lines, as in technical drawing; dimmed lines are fainter.
    [[nodiscard]] double hidden_width_px() const { return line_width_px * (hidden == Hidden::dash ? 0.7 : 1); }
    [[nodiscard]] std::uint8_t hidden_strength() const { return hidden == Hidden::dash ? 255 : faint_strength; }
    [[nodiscard]] double dash_period_px() const { return 5 + 4 * line_width_px; }

    static constexpr std::uint8_t faint_strength = 56; ///< Also of hidden dots, which cannot be dashed.
};

/// Without colours, a lone part is black, or white on a dark ground, and several get one each.
/// Throws Error for a colour that would not show, and for more colours than parts.
[[nodiscard]] Style settle_style(const StyleOptions& options, const Subject& scene);

} // namespace diorama::wire
