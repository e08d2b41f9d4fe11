#include "maze/walls/page.hpp"

#include "base/dispatch.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// Near the edges of a photograph lies the table, whose grain would pass for ink.
constexpr double table_margin = 0.15;

Image with_dark_walls(const Image& image, WallTone tone) {
    if (image.layout != Layout::palette1) return tone == WallTone::light ? invert_grey(to_grey(image)) : to_grey(image);
    // A 1-bit image stays packed: the largest mazes are of this kind.
    Image packed = image;
    for (Color& color : packed.palette) {
        const auto level =
            static_cast<std::uint8_t>(tone == WallTone::light ? 255 - lightness(color) : lightness(color));
        color = {level, level, level};
    }
    return packed;
}

/// The pixels from which a line at least `depth` darker than both its sides runs on both ways. Summing along the line
/// lifts it out of the grain.
DIORAMA_FOR_EACH_PROCESSOR Bitmap find_faint_lines(const Image& tones, int depth, bool may_be_broad) {
    constexpr int half_length = 3;
    constexpr int side = 2;
    constexpr int margin = half_length + 2 * side;
    Image lines = Image::filled(tones.width, tones.height, Layout::grey, 1);
    const std::ptrdiff_t row = tones.width;
    const std::ptrdiff_t rim = margin * (row + 1);
    const std::ptrdiff_t band = 96 * row; // the sums of so many rows stay in the cache
    std::vector<std::int16_t> sums(static_cast<std::size_t>(band + 2 * rim));
    std::vector<std::uint8_t> dips(sums.size());
    std::int16_t* const sum = sums.data();
    std::uint8_t* const dip = dips.data();
    const auto least = static_cast<std::int16_t>((half_length + 1) * depth);
    const std::int16_t alike = may_be_broad ? least : std::int16_t{0};
    for (std::ptrdiff_t top = 0; top + 2 * rim < std::ssize(tones.bytes); top += band) {
        const std::uint8_t* const in = tones.bytes.data() + top;
        std::uint8_t* const out = lines.bytes.data() + top;
        const std::ptrdiff_t last = std::min(rim + band, std::ssize(tones.bytes) - top - rim);
        for (const auto& [along, across] :
             {std::pair<std::ptrdiff_t, std::ptrdiff_t>{1, row}, {row, 1}, {row + 1, row - 1}, {row - 1, row + 1}}) {
            const std::ptrdiff_t step = along;
            const std::ptrdiff_t aside = side * across;
            for (std::ptrdiff_t at = 0; at < last + rim - half_length * step; ++at)
                sum[at] = static_cast<std::int16_t>(in[at] + in[at + step] + in[at + 2 * step] + in[at + 3 * step]);
            // Where the line is still there at one side, the paper may lie as far again.
            const auto rises = [&](std::ptrdiff_t at, std::ptrdiff_t way) {
                const auto near = static_cast<std::int16_t>(sum[at + way] - sum[at]);
                const auto far = static_cast<std::int16_t>(sum[at + 2 * way] - sum[at]);
                const auto size = std::max(near, static_cast<std::int16_t>(-near));
                return (near >= least) | ((size < alike) & (far >= least));
            };
            for (std::ptrdiff_t at = rim - half_length * step; at < last; ++at)
                dip[at] = static_cast<std::uint8_t>(rises(at, -aside) & rises(at, aside));
            for (std::ptrdiff_t at = rim; at < last; ++at) out[at] &= ~(dip[at] & dip[at - half_length * step]);
        }
    }
    return at_or_below(lines, 0);
}

} // namespace

Page::Page(const Image& image, WallTone tone, std::optional<int> threshold) : tones_(with_dark_walls(image, tone)) {
    if (threshold) {
        middle_ = tone == WallTone::light ? 254 - *threshold : *threshold;
        return;
    }
    if (tones_.has_palette()) {
        middle_ = (tones_.palette[0].red + tones_.palette[1].red - 1) / 2.0;
        return;
    }
    Tones whole = find_tones(tones_);
    constexpr int burnt_out = 242;
    constexpr int palest_dull_paper = 228;
    if (tone == WallTone::dark && whole.light <= palest_dull_paper)
        glare_ = eroded(inverted(at_or_below(tones_, burnt_out)), 2);
    is_drawing_ = is_flat_drawing(whole);
    if (!is_drawing_) {
        tones_ = even_out_lighting(std::move(tones_));
        whole = find_tones(tones_);
    }
    const Tones inner = find_tones(tones_, table_margin);
    const Tones& tones = inner.contrast() > whole.contrast() / 4 ? inner : whole;
    middle_ = tones.contrast() > 0 ? tones.middle() : -1;
    // The grain of the paper, and the ripples that JPEG leaves beside an edge, are never ink.
    const double faintest = tones.light - std::max(4 * tones.light_spread, 0.15 * tones.contrast());
    if (tones.contrast() > 0) step_ = std::max(faintest - middle_, 0.1 * tones.contrast()) / int{palest_ink};
    paper_ = static_cast<int>(tones.light);
    line_depth_ = static_cast<int>(std::max(0.06 * tones.contrast(), 3.0)) + 1;
}

Bitmap Page::ink(InkLevel level) const {
    Bitmap ink = at_or_below(tones_, grey_of(level));
    if (level < faint_lines || !has_shades()) return ink;
    if (!faint_lines_) {
        faint_lines_ = find_faint_lines(tones_, line_depth_, is_drawing_);
        // Among narrow corridors, a sum along a line may be dark although its pixel is paper.
        if (is_drawing_) *faint_lines_ &= at_or_below(tones_, paper_ - line_depth_ / 2);
    }
    ink |= *faint_lines_;
    return ink;
}

bool Page::has_faint_line_at(Pixel at) const {
    constexpr int reach = 9;
    Image part = Image::filled(2 * reach + 1, 2 * reach + 1, Layout::grey);
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x) {
            const Pixel from = glm::clamp(at + Pixel(x, y), Pixel(0), Pixel(tones_.width, tones_.height) - 1);
            part.row(y + reach)[x + reach] = tones_.row(from.y)[from.x];
        }
    return find_faint_lines(part, line_depth_, is_drawing_).count(Pixel(reach - 1), Pixel(reach + 1)) > 0;
}

bool Page::is_clean(const std::vector<Pixel>& path) const {
    constexpr std::size_t reach = 4;
    if (!has_shades()) return std::ranges::none_of(path, [&](Pixel at) { return is_ink(at, usual_ink); });
    constexpr int most_dips = 40;
    int dips = 0;
    const auto tone = [&](std::size_t index) { return tones_.row(path[index].y)[path[index].x]; };
    for (std::size_t index = 0; index < path.size(); ++index) {
        const int beside =
            std::min(tone(index - std::min(index, reach)), tone(std::min(index + reach, path.size() - 1)));
        if (tone(index) <= grey_of(palest_ink)) return false;
        if (tone(index) <= beside - line_depth_ && (++dips > most_dips || has_faint_line_at(path[index]))) return false;
    }
    return true;
}

bool Page::is_ink(Pixel at, InkLevel level) const {
    return tones_.at(at.x, at.y).red <= grey_of(level);
}

} // namespace diorama::maze
