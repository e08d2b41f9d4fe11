#include "maze/walls/readings.hpp"

#include "maze/walls/corridor.hpp"
#include "maze/walls/marks.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

#include <algorithm>
#include <array>

namespace diorama::maze {
namespace {

/// What to make of lines and gaps that are far thinner than the walls.
enum class Thin { kept, lines_dropped, gaps_closed };

struct Recipe {
    std::string_view name;
    OtherColors other_colors = OtherColors::by_lightness;
    int strictness = 0;
    Thin thin = Thin::kept;
    double doubt = 0.3;
};

/// Those that share a page stand together.
constexpr std::array recipes{
    Recipe{.doubt = 0},
    Recipe{.name = "pale lines as walls", .strictness = 2, .doubt = 0.05},
    Recipe{.name = "faint lines as walls", .strictness = Page::most_strict, .doubt = 0.1},
    Recipe{.name = "only strong lines as walls", .strictness = -1},
    Recipe{.name = "thin lines as floor", .thin = Thin::lines_dropped},
    Recipe{.name = "thin gaps as wall", .thin = Thin::gaps_closed},
    Recipe{.name = "other colours as floor", .other_colors = OtherColors::floor, .doubt = 0.1},
    Recipe{.name = "other colours as floor, pale lines as walls",
           .other_colors = OtherColors::floor,
           .strictness = 2,
           .doubt = 0.15},
    Recipe{.name = "other colours and thin lines as floor",
           .other_colors = OtherColors::floor,
           .thin = Thin::lines_dropped},
    Recipe{.name = "all colours as walls", .other_colors = OtherColors::wall},
};

/// For the grid lines and seams between tiles, and the strokes of a pencil.
Bitmap without_thin(Bitmap ink, Thin thin) {
    const double wall_px = thin == Thin::kept ? 0 : stroke_widths(ink).wide;
    if (wall_px < 4) return ink;
    const int radius = std::max(static_cast<int>(wall_px / 5), 1);
    if (thin == Thin::gaps_closed) return eroded(dilated(std::move(ink), (radius + 1) / 2), (radius + 1) / 2);
    // The first step fills the holes in a hatched wall.
    ink &= dilated(eroded(dilated(ink, radius / 2), radius / 2 + radius), radius);
    return ink;
}

/// The patches of colour in a picture.
struct Patches {
    std::vector<ColorMark> marks;
    bool has_others = false;
};

/// What colours there are beside those of the walls and the paper. The bitmaps have no pixels where there are none.
struct Colors {
    Colors(const Image& image, const Page& page, WallTone tone, Patches patches, bool only_marks);

    std::vector<ColorMark> marks;
    Bitmap mark_pixels;
    Bitmap solid_marks; ///< The others may be walls of another colour.
    Bitmap strange;
    std::optional<Inks> inks; ///< If there is more than solid marks.
};

Colors::Colors(const Image& image, const Page& page, WallTone tone, Patches patches, bool only_marks)
    : marks(std::move(patches.marks)) {
    if (!only_marks && (patches.has_others || !marks.empty() || has_much_color(image)))
        inks.emplace(image, page.ink(1), tone);
    if (inks) std::erase_if(marks, [&](const ColorMark& mark) { return inks->is_own(mark); });
    std::vector<ColorMark> solid = marks;
    std::erase_if(solid, [](const ColorMark& mark) { return extent(mark.shape) > 6 * stroke_width(mark.shape); });
    if (!marks.empty()) {
        mark_pixels = pixels_of(marks, image, tone);
        solid_marks = solid.size() == marks.size() ? mark_pixels : pixels_of(solid, image, tone);
    }
    if (inks && !patches.has_others && solid.size() == marks.size() && !inks->has_others()) inks.reset();
    if (inks) strange = inks->strange_pixels(image);
    if (inks && !marks.empty()) strange -= solid_marks;
}

/// Returns whether to go on.
bool read_page(const Image& image, const Page& by_lightness, const Colors& colors, WallTone tone, double doubt,
               const std::function<bool(Reading)>& visit) {
    std::optional<Page> by_color;
    std::vector<std::size_t> seen; // how much ink each reading had
    for (auto recipe = recipes.begin(); recipe != recipes.end(); ++recipe) {
        if (recipe->other_colors != OtherColors::by_lightness && !colors.inks) break;
        if (recipe != recipes.begin() && recipe->other_colors != recipe[-1].other_colors)
            by_color.emplace(colors.inks->shaded(image, recipe->other_colors), WallTone::dark);
        Bitmap ink = by_color ? by_color->ink(recipe->strictness) : by_lightness.ink(recipe->strictness);
        if (!colors.marks.empty() && recipe->other_colors != OtherColors::wall) ink -= colors.mark_pixels;
        ink = without_thin(std::move(ink), recipe->thin);
        const std::size_t count = ink.count();
        const std::size_t slack = recipe->thin == Thin::kept ? 0 : count / 1000;
        if (std::ranges::any_of(
                seen, [&](std::size_t other) { return std::max(other, count) - std::min(other, count) <= slack; }))
            continue;
        seen.push_back(count);
        if (!visit({image, by_lightness, colors.marks, colors.solid_marks, colors.strange, tone, std::move(ink),
                    recipe->name, doubt + recipe->doubt}))
            return false;
    }
    return true;
}

} // namespace

void for_each_reading(const Image& image, const WallOptions& options, const std::function<bool(Reading)>& visit) {
    const std::vector<ColorMark> all = find_color_marks(image);
    Patches patches{rare_marks(all, {image.width, image.height})};
    patches.has_others = all.size() > patches.marks.size();
    const auto read = [&](const Page& page, WallTone tone, double doubt) {
        const auto visit_unless_settled = [&](Reading reading) {
            return visit(std::move(reading)) && !options.threshold;
        };
        return read_page(image, page, Colors(image, page, tone, patches, options.threshold.has_value()), tone, doubt,
                         visit_unless_settled);
    };
    // A photograph whose paper is bright enough to be pure white seems a drawing too.
    const auto read_in_tone = [&](WallTone tone, double doubt) {
        constexpr double doubt_of_shade = 1;
        const Page page(image, tone, Lighting::judged, options.threshold);
        if (!read(page, tone, doubt)) return false;
        if (!page.is_drawing()) return true;
        const Page evened(image, tone, Lighting::evened);
        return evened.ink(0) == page.ink(0) || read(evened, tone, doubt + doubt_of_shade);
    };
    if (options.tone || options.threshold) {
        read_in_tone(options.tone.value_or(WallTone::dark), 0);
        return;
    }
    // Walls are dark as a rule, and the thinner tone.
    constexpr double most_doubt = 1.5;
    const double for_light = 1.5 * ink_skew(image) - 0.7;
    if (read_in_tone(for_light > 0 ? WallTone::light : WallTone::dark, 0))
        read_in_tone(for_light > 0 ? WallTone::dark : WallTone::light, std::min(std::abs(for_light), most_doubt));
}

} // namespace diorama::maze
