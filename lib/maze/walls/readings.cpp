#include "maze/walls/readings.hpp"

#include "maze/walls/corridor.hpp"
#include "maze/walls/inset.hpp"
#include "maze/walls/marks.hpp"
#include "maze/walls/seams.hpp"
#include "maze/walls/strokes.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"
#include "vision/two_cores.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace diorama::maze {
namespace {

struct Method {
    std::string_view name;
    OtherColors other_colors = OtherColors::by_lightness;
    InkLevel level = usual_ink;
    Bitmap (*mended)(Bitmap ink) = nullptr;
    double doubt = 0.3;
};

/// Those that share a page stand together.
constexpr std::array methods{
    Method{.doubt = 0},
    Method{.name = "pale lines as walls", .level = pale_ink, .doubt = 0.05},
    Method{.name = "faint lines as walls", .level = faint_lines, .doubt = 0.1},
    Method{.name = "dashes as walls", .level = pale_ink, .mended = with_dashes_joined, .doubt = 0.1},
    Method{.name = "only strong lines as walls", .level = strong_ink},
    Method{.name = "thin lines as floor", .mended = without_thin_lines},
    Method{.name = "thin gaps as wall", .mended = without_thin_gaps},
    Method{.name = "print as floor", .mended = without_print},
    Method{.name = "fills as floor", .other_colors = OtherColors::fill, .doubt = 0.1},
    Method{.name = "other colours as floor", .other_colors = OtherColors::floor, .doubt = 0.1},
    Method{.name = "other colours as floor, pale lines as walls",
           .other_colors = OtherColors::floor,
           .level = pale_ink,
           .doubt = 0.15},
    Method{.name = "other colours and thin lines as floor",
           .other_colors = OtherColors::floor,
           .mended = without_thin_lines},
    Method{.name = "all colours as walls", .other_colors = OtherColors::wall},
    Method{.name = "all colours as walls, print as floor", .other_colors = OtherColors::wall, .mended = without_print},
};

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
    Bitmap other_colored;
    std::optional<Inks> inks; ///< If there is more than solid marks.
};

Colors::Colors(const Image& image, const Page& page, WallTone tone, Patches patches, bool only_marks)
    : marks(std::move(patches.marks)) {
    if (!only_marks && (patches.has_others || !marks.empty() || has_much_color(image)))
        inks.emplace(image, page.ink(light_ink), tone);
    if (inks)
        std::erase_if(marks, [&](const ColorMark& mark) {
            return is_on_wall(mark, *inks, image) ||
                   (inks->has_others() && runs_on(mark, *inks, image, page.is_drawing()));
        });
    std::vector<ColorMark> solid = marks;
    std::erase_if(solid, [](const ColorMark& mark) { return extent(mark.shape) > 6 * stroke_width(mark.shape); });
    if (!marks.empty()) {
        mark_pixels = pixels_of(marks, image, tone);
        solid_marks = solid.size() == marks.size() ? mark_pixels : pixels_of(solid, image, tone);
    }
    if (inks && !patches.has_others && solid.size() == marks.size() && !inks->has_others()) inks.reset();
    if (inks) other_colored = inks->other_colored_pixels(image);
    if (inks && !marks.empty()) other_colored -= solid_marks;
}

/// Returns whether to go on.
bool read_page(const Image& image, const Page& by_lightness, const Colors& colors, WallTone tone, double doubt,
               const std::function<bool(Reading)>& visit) {
    std::optional<Page> by_color;
    std::vector<std::size_t> seen; // how much ink each reading had
    for (auto method = methods.begin(); method != methods.end(); ++method) {
        if (method->other_colors != OtherColors::by_lightness && !colors.inks) break;
        if (method->other_colors == OtherColors::fill) {
            constexpr int palest_line = 175;
            constexpr int narrowest_fill_px = 8;
            const int corridor_px = static_cast<int>(widths_between(by_lightness.ink(usual_ink)).usual);
            if (corridor_px < narrowest_fill_px) continue;
            by_color.emplace(lines_alone(image, tone, std::max(corridor_px / 2, 5)), WallTone::dark, palest_line);
        } else if (method != methods.begin() && method->other_colors != method[-1].other_colors) {
            by_color.emplace(colors.inks->shaded(image, method->other_colors), WallTone::dark);
        }
        Bitmap ink = by_color ? by_color->ink(method->level) : by_lightness.ink(method->level);
        if (!colors.marks.empty() && method->other_colors != OtherColors::fill)
            ink -= method->other_colors == OtherColors::wall ? colors.solid_marks : colors.mark_pixels;
        if (method->mended != nullptr) ink = method->mended(std::move(ink));
        const std::size_t count = ink.count();
        if (std::ranges::count(seen, count) > 0) continue;
        seen.push_back(count);
        if (!visit({image, by_lightness, colors.marks, colors.solid_marks, colors.other_colored, tone, std::move(ink),
                    std::string(method->name), doubt + method->doubt, method->level, method->other_colors}))
            return false;
    }
    return true;
}

/// Returns whether to go on.
bool read_picture(const Image& image, const WallOptions& options, const std::function<bool(Reading)>& visit) {
    Patches patches;
    double for_light = 0;
    WallTone likelier = options.tone.value_or(options.only_tone.value_or(WallTone::dark));
    const bool is_tone_known = options.tone || options.threshold || options.only_tone;
    std::optional<Page> page;
    const auto find_patches = [&] {
        const std::vector<ColorMark> all = find_color_marks(image);
        patches.marks = rare_marks(all, image);
        const auto area_of = [](const std::vector<ColorMark>& some) {
            return std::accumulate(some.begin(), some.end(), std::size_t{0},
                                   [](std::size_t sum, const ColorMark& one) { return sum + one.shape.area; });
        };
        patches.has_others = area_of(all) > area_of(patches.marks);
    };
    const auto judge_tone = [&] {
        // Walls are dark as a rule, and the thinner tone.
        if (!is_tone_known) for_light = 1.5 * ink_skew(image) - 0.7;
    };
    const auto make_page = [&] { page.emplace(image, likelier, options.threshold); };
    const double pixels = 1.0 * image.width * image.height;
    run_both(
        pixels, [&] { run_both(pixels, make_page, judge_tone); }, find_patches);
    if (for_light > 0) {
        likelier = WallTone::light;
        make_page();
    }

    const auto read = [&](WallTone tone, double doubt) {
        return read_page(image, *page, Colors(image, *page, tone, patches, options.threshold.has_value()), tone, doubt,
                         [&](Reading reading) {
                             reading.is_tone_given = options.tone || options.threshold;
                             return visit(std::move(reading)) && !options.threshold;
                         });
    };
    if (!read(likelier, 0)) return false;
    if (is_tone_known) return true;
    constexpr double most_doubt = 1.5;
    const WallTone other = likelier == WallTone::dark ? WallTone::light : WallTone::dark;
    page.emplace(image, other);
    return read(other, std::min(std::abs(for_light), most_doubt));
}

} // namespace

void for_each_reading(const Image& image, const WallOptions& options, const std::function<bool(Reading)>& visit) {
    const auto read_cleaned = [&](const std::optional<Image>& cleaned, const std::string& name) {
        return !cleaned || read_picture(*cleaned, options, [&](Reading reading) {
            reading.name = reading.name.empty() ? name : name + ", " + reading.name;
            return visit(std::move(reading));
        });
    };
    // If the plainest reading leaves a doubt, those of a cleaned picture are the next likeliest.
    bool is_first = true;
    read_picture(image, options, [&](Reading reading) {
        if (!visit(std::move(reading))) return false;
        if (!std::exchange(is_first, false) || options.threshold) return true;
        const std::optional<Image> inset = without_surroundings(image);
        std::optional<Image> tiles = inset ? without_seams(*inset) : std::nullopt;
        if (!tiles) tiles = without_seams(image);
        return tiles ? read_cleaned(tiles, "tiles") : read_cleaned(inset, "the inner picture");
    });
}

} // namespace diorama::maze
