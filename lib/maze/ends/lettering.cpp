#include "maze/ends/lettering.hpp"

#include "maze/ends/close_up.hpp"
#include "maze/ends/words.hpp"
#include "vision/region_shape.hpp"
#include "vision/threshold.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// Words are surer of which end they mean than colours and arrows are.
constexpr double word_hint = 4;

/// The start_hint of the print that stands free in `ink`, or in a ring.
double hint_of_print(const Bitmap& ink, bool is_wide) {
    constexpr int lowest_letter_px = 14;
    const std::vector<Region> pieces = find_regions(ink, Connectivity::eight);
    const auto is_glyph = [&](const Region& piece) {
        return !touches_edge(piece, ink) && box_of(piece).size().y >= lowest_letter_px &&
               5 * box_of(piece).size().y > ink.height();
    };
    std::vector<const Region*> glyphs;
    for (const Region& piece : pieces) {
        const auto is_within = [&](const Region& other) {
            return box_of(piece).surrounds(box_of(other)) && is_glyph(other);
        };
        if (is_glyph(piece) && std::ranges::none_of(pieces, is_within)) glyphs.push_back(&piece);
    }
    const std::vector<Cluster> print = clusters_of(glyphs, [](const Region&, const Region&) { return true; });
    if (print.empty()) return 0;
    // The features of a face are no print, which fills a word and stands in the middle of a badge.
    const Box2& box = print.front().box;
    const Vec2 offset = glm::abs(box.centre() / Vec2(ink.width() - 1, ink.height() - 1) - 0.5);
    const bool is_word =
        is_wide ? box.size().x > 1.3 * box.size().y : glyphs.size() > 1 || std::max(offset.x, offset.y) < 0.1;
    return is_word && 4 * box.size().y > ink.height() ? hint_of_word(print.front()).value_or(0) : 0;
}

/// The tones are judged without a `margin`, in which the ground round a badge would make a third.
Bitmap dark_part(const Image& grey, double margin) {
    constexpr double least_contrast = 40;
    const Tones tones = find_tones(grey, margin);
    return at_or_below(grey, tones.contrast() < least_contrast ? -1 : tones.middle());
}

} // namespace

std::optional<double> hint_of_word(Cluster cluster) {
    std::erase_if(cluster.pieces,
                  [&](const Region* piece) { return 3 * box_of(*piece).size().y < cluster.box.size().y; });
    if (cluster.box.size().y + 1 < smallest_shape_px) return {};
    // Letters stand on one line, but for a few that hang below it.
    const double bottom = cluster.pieces.empty() ? 0 : cluster.pieces[cluster.pieces.size() / 2]->high.y;
    const auto is_in_line = [&](const Region* piece) {
        return std::abs(piece->high.y - bottom) <= 0.12 * cluster.box.size().y + 1;
    };
    const bool is_one_line = std::ranges::any_of(
        cluster.pieces, [&](const Region* piece) { return box_of(*piece).size().y > 0.7 * cluster.box.size().y; });
    if (!is_one_line || (cluster.pieces.size() < 4 && !std::ranges::all_of(cluster.pieces, is_in_line))) return {};
    constexpr int smallest_lone_letter_px = 10; // in smaller print, C looks like G
    const auto is_no_letter = [&](const Region& piece) {
        const Pixel size = box_of(piece).size();
        const bool has_bays = static_cast<double>(piece.perimeter) > 2.3 * (size.x + size.y);
        return extent(piece) < smallest_lone_letter_px || 3 * size.x < size.y || !has_bays;
    };
    if (cluster.pieces.size() == 1 && is_no_letter(*cluster.pieces.front())) return {};
    switch (read_word(cluster.pieces)) {
    case Meaning::start: return word_hint;
    case Meaning::goal: return -word_hint;
    case Meaning::unknown: return 0;
    default: return {};
    }
}

void read_lettering(Signs& signs, const Image& image) {
    constexpr int most_read = 12;
    constexpr double tallest_px = 120;
    const auto may_have_print = [&](const Sign& sign) {
        return (sign.kind == EndKind::mark || sign.kind == EndKind::dot) && std::abs(sign.start_hint) <= 1 &&
               sign.box.size().y > smallest_shape_px && sign.box.size().y < tallest_px &&
               sign.box.size().x < 10 * sign.box.size().y;
    };
    if (std::ranges::count_if(signs, may_have_print) > most_read) return;
    std::vector<Box2> looked_at;
    for (Sign& sign : signs) {
        if (!may_have_print(sign)) continue;
        // The first or the last letter of a word may have lost its colour.
        const bool is_wide = sign.box.size().x > 1.4 * sign.box.size().y;
        const Vec2 margin = is_wide ? Vec2(1.5, 0.4) * sign.box.size().y : Vec2(0);
        const Box2 box{sign.box.low - margin, sign.box.high + margin};
        const Bitmap dark = dark_part(close_up(image, box), is_wide ? 0 : 0.22);
        if (const double hint = hint_of_print(dark, is_wide) + hint_of_print(inverted(dark), is_wide); hint != 0)
            sign = {sign.box, sign.kind, hint};
        if (sign.kind == EndKind::mark && sign.headings.empty()) looked_at.push_back(box.grown(2));
    }
    std::erase_if(signs, [&](const Sign& sign) {
        const auto holds_it = [&](const Box2& box) {
            return box.contains(sign.box.low) && box.contains(sign.box.high) &&
                   (sign.kind != EndKind::arrow || (4 * sign.radius_px() < box.size().x && sign.headings.size() != 3));
        };
        return sign.kind != EndKind::mark && std::ranges::any_of(looked_at, holds_it);
    });
}

} // namespace diorama::maze
