#include "wire/style.hpp"

#include "base/error.hpp"

#include <fmt/format.h>

namespace diorama::wire {
namespace {

bool is_dark(Color ground) {
    const Color seen = paint_over(colors::white, ground);
    return 3 * seen.red + 6 * seen.green + seen.blue < 10 * 110; // green counts most towards brightness
}

std::vector<Color> default_colors(Color background) {
    // After Okabe and Ito, whose colours stay distinct to the colour-blind and show on both white and black.
    return {is_dark(background) ? colors::white : colors::black,
            {213, 94, 0},
            {0, 114, 178},
            {0, 158, 115},
            {204, 121, 167},
            {230, 159, 0},
            {86, 180, 233}};
}

double default_dot_size_px(const Subject& scene) {
    std::size_t dots = 0;
    for (const Layer& part : scene.parts) dots += part.dots.size();
    if (dots <= 1'000) return 5;
    return dots <= 50'000 ? 2 : 1;
}

} // namespace

Style settle_style(const StyleOptions& options, const Subject& scene) {
    if (options.colors.size() > scene.parts.size())
        throw Error(fmt::format("--color: {} colours are given", options.colors.size()),
                    "give at most one for each model");
    const std::vector<Color> colors = options.colors.empty() ? default_colors(options.background) : options.colors;
    Style style{.background = options.background,
                .line_width_px = options.line_width_px,
                .dot_size_px = options.dot_size_px.value_or(default_dot_size_px(scene) +
                                                            std::max(options.line_width_px - 1, 0.0) * 2),
                .hidden = options.hidden};
    for (std::size_t part = 0; part < scene.parts.size(); ++part) style.inks.push_back(colors[part % colors.size()]);
    for (const Color ink : options.colors)
        if (ink.alpha == 0 || paint_over(style.background, ink) == style.background)
            throw Error(fmt::format("--color: {} does not show on this background", color_name(ink)),
                        "change one of the two");
    return style;
}

} // namespace diorama::wire
