#include "wire/style.hpp"

#include "base/error.hpp"

#include <fmt/format.h>

namespace diorama::wire {
namespace {

constexpr Color line_over_faces{32, 32, 32};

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

double default_dot_size_px(const Subject& subject) {
    std::size_t dots = subject.surface.dots.size();
    for (const Layer& layer : subject.layers) dots += layer.dots.size();
    if (dots <= 1'000) return 5;
    return dots <= 50'000 ? 2 : 1;
}

} // namespace

Style settle_style(const StyleOptions& options, const Subject& subject) {
    if (options.colors.size() > subject.layers.size())
        throw Error(fmt::format("--color: {} colours are given", options.colors.size()),
                    "give at most one for each model");
    std::vector<Color> colors = options.colors.empty() ? default_colors(options.background) : options.colors;
    if (options.shaded && options.colors.empty() && !subject.triangles.empty()) colors = {line_over_faces};
    Style style{.background = options.background,
                .line_width_px = options.line_width_px,
                .dot_size_px = options.dot_size_px.value_or(default_dot_size_px(subject) +
                                                            std::max(options.line_width_px - 1, 0.0) * 2),
                .hidden = options.hidden,
                .shaded = options.shaded};
    // Faces keep their own colour under a crowd of lines. Without faces, the lines are all there is.
    if (options.fades) style.fading = options.shaded ? Fading{.most_ink = 0.2, .least_strength = 0.05} : Fading{};
    for (std::size_t layer = 0; layer < subject.layers.size(); ++layer)
        style.inks.push_back(colors[layer % colors.size()]);
    for (const Color ink : options.colors)
        if (ink.alpha == 0 || (!style.shaded && paint_over(style.background, ink) == style.background))
            throw Error(fmt::format("--color: {} does not show on this background", color_name(ink)),
                        "change one of the two");
    return style;
}

} // namespace diorama::wire
