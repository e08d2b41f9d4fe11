#include "maze/ends/signs.hpp"

#include "base/maths.hpp"
#include "maze/ends/shapes.hpp"
#include "maze/ends/words.hpp"
#include "vision/flood.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

/// Beyond that many pieces, the picture is simply busy.
constexpr std::size_t most_pieces = 600;
/// Anything smaller has no shape to speak of.
constexpr int smallest_shape_px = 6;

// Words are surer of which end they mean than colours are.
constexpr double word_hint = 4;
constexpr double color_hint = 1;

struct Cluster {
    Box2 box;
    std::vector<const Region*> pieces;
};

Box2 bounds(const Region& piece) {
    return {piece.low, piece.high};
}

bool is_oblong(const Region& piece) {
    const Pixel size = box_of(piece).size();
    return 2 * extent(piece) > 3 * std::min(size.x, size.y);
}

/// Groups the pieces that `are_near`, each group from left to right.
template <class Near>
std::vector<Cluster> clusters_of(const std::vector<const Region*>& pieces, Near are_near) {
    std::vector<Cluster> clusters;
    if (pieces.size() > most_pieces) return clusters;
    for (const Region* piece : pieces) {
        Cluster joined{bounds(*piece), {piece}};
        std::erase_if(clusters, [&](const Cluster& other) {
            if (std::ranges::none_of(other.pieces, [&](const Region* one) { return are_near(*piece, *one); }))
                return false;
            joined.box.add(other.box);
            joined.pieces.insert(joined.pieces.end(), other.pieces.begin(), other.pieces.end());
            return true;
        });
        std::ranges::stable_sort(joined.pieces, {}, [](const Region* one) { return one->low.x; });
        clusters.push_back(std::move(joined));
    }
    return clusters;
}

/// The start_hint of a word, or nothing if the pieces are no text. The dots of letters are passed over.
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

double hint_of(Hue hue) {
    if (hue == Hue::yellow || hue == Hue::magenta) return 0;
    return hue == Hue::red ? -color_hint : color_hint;
}

/// Where the walls are as thick as the corridors, a loose piece of them may have the shape of an arrow or a letter.
bool is_made_of_tiles(const Region& piece, Scale scale) {
    return scale.wall_px > scale.corridor_px / 2 && std::abs(stroke_width(piece) / scale.wall_px - 0.85) < 0.3 &&
           extent(piece) > 1.8 * scale.corridor_px && extent(piece) > 3.5 * stroke_width(piece);
}

/// Whether a piece is a line with a bend or a branch, as a scrap of wall is: not solid, and without bays or holes.
bool is_mere_bend(const Region& piece) {
    const Vec2 size = box_of(piece).size();
    return 2 * static_cast<double>(piece.area) <= size.x * size.y &&
           static_cast<double>(piece.perimeter) <= 2.2 * (size.x + size.y);
}

/// Whether a disc fits in it, as in the head of an arrow.
bool has_solid_part(const Region& piece, double radius_px) {
    const int reach = static_cast<int>(0.71 * radius_px) + 1;
    return std::ranges::any_of(sample_pixels(piece, 3), [&](Pixel at) {
        return std::ranges::all_of(four_ways,
                                   [&](Pixel way) { return holds(piece, at + reach * (way + Pixel(-way.y, way.x))); });
    });
}

/// A star, a square or a letter that fits in a cell.
bool is_figure(const Region& piece, Scale scale) {
    const Vec2 size = box_of(piece).size();
    const double least_side =
        std::max({1.5 * smallest_shape_px, scale.corridor_px / 4, 2 * scale.wall_px, 0.5 * extent(piece)});
    return extent(piece) < 0.95 * scale.corridor_px && std::min(size.x, size.y) > least_side && !is_mere_bend(piece);
}

/// How many pixels of `box` are set.
std::size_t count_within(const Bitmap& bitmap, const Box2& box) {
    const Pixel low = glm::max(Pixel(box.low), 0);
    const Pixel high = glm::min(Pixel(box.high) + 1, {bitmap.width(), bitmap.height()});
    std::size_t count = 0;
    for (int y = low.y; y < high.y; ++y)
        bitmap.for_each_run(y, low.x, high.x,
                            [&](int begin, int end) { count += static_cast<std::size_t>(end - begin); });
    return count;
}

/// Where a cluster lies, and what speaks for its being a scrap of wall.
struct Setting {
    bool is_enclosed = false;  ///< There is ink on every side, as within a maze.
    bool is_like_wall = false; ///< It is drawn as the walls are, with ink beside it and ink above or below.
};

Setting setting_of(const Cluster& cluster, const Bitmap& ink, Scale scale) {
    const auto meets_ink = [&](Vec2 way) {
        const Vec2 edge = cluster.box.centre() + way * (cluster.box.size() / 2.0 + 2.0);
        const Vec2 aside = glm::abs(perpendicular(way)) * cluster.box.size() / 3.0;
        Box2 beam{edge - aside, edge + aside};
        beam.add(edge + way * (4 * scale.pitch_px()));
        return count_within(ink, beam) > 0 ? 1 : 0;
    };
    const int across = meets_ink({-1, 0}) + meets_ink({1, 0});
    const int down = meets_ink({0, -1}) + meets_ink({0, 1});
    return {across + down == 4,
            across * down > 0 && std::abs(stroke_width(*cluster.pieces.front()) / scale.wall_px - 1) < 0.3};
}

Sign recognised(const Cluster& cluster, Scale scale, Setting setting) {
    const Region& piece = *cluster.pieces.front();
    const bool is_single = cluster.pieces.size() == 1;
    const Pixel size = box_of(piece).size();
    std::vector<Vec2> headings;
    if (is_single) headings = arrow_headings(piece, setting.is_enclosed || setting.is_like_wall);
    // A wall may have the shape of a letter. A G is as round as a ring, and a small S tapers like a short arrow.
    const bool is_long_arrow = !headings.empty() && is_oblong(piece);
    if (!is_single || (size.y < 1.2 * scale.corridor_px && !is_long_arrow))
        if (const std::optional<double> start_hint = hint_of_word(cluster))
            return {cluster.box, EndKind::word, *start_hint};
    if (!is_single) return {cluster.box};
    if (extent(piece) > std::max(1.3 * scale.wall_px, scale.corridor_px / 5) && is_dot(piece))
        return {cluster.box, EndKind::dot};
    if (!headings.empty()) return {cluster.box, EndKind::arrow, 0, std::move(headings)};
    return {cluster.box, is_figure(piece, scale) ? EndKind::dot : EndKind::picture};
}

/// Scraps of wall may look like an arrow or like large letters. Where they `are_many`, some look like any small sign.
bool is_scrap_of_wall(const Sign& sign, const Cluster& cluster, Setting setting, const Bitmap& ink, Scale scale,
                      bool are_many) {
    const Region& piece = *cluster.pieces.front();
    const Vec2 size = sign.box.size() / scale.corridor_px;
    if (sign.is_unread() && size.y > 1.5 &&
        count_within(ink, sign.box.grown(0.4 * scale.corridor_px)) > count_within(ink, sign.box))
        return true;
    if (are_many && setting.is_enclosed && setting.is_like_wall && cluster.pieces.size() < 3 && !is_dot(piece))
        return true;
    if (sign.kind == EndKind::arrow) {
        const double side = std::min(size.x, size.y);
        const bool is_corner = side > 0.8 && std::abs(sign.headings.front().x * sign.headings.front().y) > 0.4;
        return (setting.is_like_wall && side > 1.2) || (is_mere_bend(piece) && !has_solid_part(piece, scale.wall_px) &&
                                                        (is_corner || (setting.is_like_wall && setting.is_enclosed)));
    }
    return sign.kind == EndKind::word && setting.is_enclosed && size.y > 0.9 &&
           (sign.is_unread() || size.x < 2 * size.y || (setting.is_like_wall && cluster.pieces.size() < 3));
}

/// If lines of colour are longer in all than `page_px`, they are a drawn route, and all that is as thin is a scrap of
/// it.
std::vector<const Region*> without_trails(const std::vector<ColorMark>& marks, Scale scale, int page_px) {
    double length = 0;
    double area = 0;
    for (const ColorMark& mark : marks) {
        if (extent(mark.shape) < 2 * scale.pitch_px() || extent(mark.shape) < 8 * stroke_width(mark.shape) ||
            !arrow_headings(mark.shape).empty())
            continue;
        length += static_cast<double>(mark.shape.perimeter) / 2;
        area += static_cast<double>(mark.shape.area);
    }
    const double thinnest = length > 0.6 * page_px ? std::min(area / length + 1, scale.corridor_px / 4) : 0;
    std::vector<const Region*> patches;
    for (const ColorMark& mark : marks)
        if (stroke_width(mark.shape) > thinnest) patches.push_back(&mark.shape);
    return patches;
}

/// Dashes that wind through the corridors leave their box nearly empty, as no mark, word or picture does.
bool is_dashed_line(const Cluster& cluster, Scale scale) {
    constexpr double most_fill = 0.08;
    double area = 0;
    for (const Region* piece : cluster.pieces) area += static_cast<double>(piece->area);
    const Vec2 size = cluster.box.size();
    return cluster.pieces.size() > 3 && std::max(size.x, size.y) > 3 * scale.pitch_px() &&
           area < most_fill * size.x * size.y;
}

/// Of a dashed line, only the marks at its ends are left, which are far broader than its dashes.
std::vector<Cluster> without_dashes(std::vector<Cluster> clusters, Scale scale) {
    std::vector<Cluster> kept;
    for (Cluster& cluster : clusters) {
        if (!is_dashed_line(cluster, scale)) {
            kept.push_back(std::move(cluster));
            continue;
        }
        std::ranges::stable_sort(cluster.pieces, {}, [](const Region* piece) { return stroke_width(*piece); });
        const double dash_px = stroke_width(*cluster.pieces[cluster.pieces.size() / 2]);
        for (const Region* piece : cluster.pieces)
            if (stroke_width(*piece) > 2 * dash_px + 1) kept.push_back({bounds(*piece), {piece}});
    }
    return kept;
}

} // namespace

Signs colored_signs(const std::vector<ColorMark>& marks, Scale scale, const Bitmap& page) {
    const std::vector<const Region*> patches = without_trails(marks, scale, std::min(page.width(), page.height()));
    const auto mark_of = [&](const Region* piece) {
        return std::ranges::find(marks, piece, [](const ColorMark& mark) { return &mark.shape; });
    };
    const auto is_spot = [&](const Region& piece) {
        return extent(piece) > scale.corridor_px / 4 && extent(piece) <= scale.corridor_px + 1 && is_dot(piece);
    };
    std::vector<const Region*> long_arrows;
    if (patches.size() <= most_pieces)
        std::ranges::copy_if(patches, std::back_inserter(long_arrows), [&](const Region* piece) {
            return is_oblong(*piece) && extent(*piece) > std::max(2.0 * smallest_shape_px, scale.corridor_px / 3) &&
                   !arrow_headings(*piece).empty();
        });
    const auto is_long_arrow = [&](const Region& piece) { return std::ranges::count(long_arrows, &piece) > 0; };
    const auto are_near = [&](const Region& one, const Region& other) {
        const Box2 a = bounds(one);
        const Box2 b = bounds(other);
        if (!a.grown(std::max(scale.corridor_px, std::min(glm::length(a.size()), glm::length(b.size()))) / 2)
                 .overlaps(b))
            return false;
        if (a.grown(2).overlaps(b)) return true;
        // Two discs in neighbouring cells are not one picture, and neither is an arrow with what it points from.
        return !is_long_arrow(one) && !is_long_arrow(other) &&
               (mark_of(&one)->hue == mark_of(&other)->hue || !is_spot(one) || !is_spot(other));
    };
    const std::vector<Cluster> clusters = without_dashes(clusters_of(patches, are_near), scale);
    // Beside two real marks, far smaller ones are stains.
    std::vector<std::size_t> areas{0, 0};
    for (const Cluster& cluster : clusters)
        areas.push_back((*std::ranges::max_element(cluster.pieces, {}, &Region::area))->area);
    std::ranges::nth_element(areas, areas.begin() + 1, std::greater{});
    const double least_area = std::max(std::min(static_cast<double>(areas[1]), maths::square(scale.corridor_px)) / 14,
                                       maths::square(scale.corridor_px / 24));
    Signs signs;
    for (const Cluster& cluster : clusters) {
        const Region* largest = *std::ranges::max_element(cluster.pieces, {}, &Region::area);
        const Vec2 size = cluster.box.size();
        const bool is_sliver = scale.corridor_px > 4 && std::min(size.x, size.y) == 0 && std::max(size.x, size.y) > 1;
        if (static_cast<double>(largest->area) < least_area || is_sliver) continue;
        Box2 core;
        for (const Region* piece : cluster.pieces)
            if (5 * piece->area >= largest->area) core.add(mark_of(piece)->core);
        // JPEG leaves fringes of colour along the walls, which may join a mark and pull its centre aside.
        const Box2 box = glm::length(cluster.box.size()) > 2 * glm::length(core.size()) + 2 ? core : cluster.box;
        Sign& sign = signs.emplace_back(Sign{box, EndKind::mark, hint_of(mark_of(largest)->hue)});
        const auto adds_little = [&](const Region* piece) {
            return piece == largest || 10 * piece->area < largest->area;
        };
        if (std::ranges::all_of(cluster.pieces, adds_little) && extent(*largest) >= smallest_shape_px)
            sign.headings = arrow_headings(*largest);
        // The colours of a picture are those of the thing that it shows.
        const auto has_other_hue = [&](const Region* piece) {
            return !adds_little(piece) && mark_of(piece)->hue != mark_of(largest)->hue;
        };
        if (sign.radius_px() > 0.75 * scale.corridor_px && std::ranges::any_of(cluster.pieces, has_other_hue))
            sign.start_hint = 0;
        if (sign.headings.empty()) sign.start_hint += hint_of_word(cluster).value_or(0);
    }
    return signs;
}

Signs take_signs(Bitmap& ink, std::vector<Region>& pieces, const std::vector<ColorMark>& marks, Scale scale) {
    Signs signs = colored_signs(marks, scale, ink);
    const Region* const largest = &*std::ranges::max_element(pieces, {}, &Region::perimeter);
    std::vector<const Region*> glyphs;
    for (const Region& piece : pieces)
        if (&piece != largest && extent(piece) >= smallest_shape_px && extent(piece) <= scale.longest_sign_px() &&
            !is_made_of_tiles(piece, scale))
            glyphs.push_back(&piece);
    // On a page of text, only what stands near the maze is read.
    const Box2 nearby = bounds(*largest).grown(3 * scale.pitch_px());
    if (glyphs.size() > most_pieces)
        std::erase_if(glyphs, [&](const Region* piece) { return !nearby.overlaps(bounds(*piece)); });
    const auto are_side_by_side = [&](const Region& one, const Region& other) {
        const Box2 a = bounds(one);
        const Box2 b = bounds(other);
        const Vec2 overlap = glm::min(a.high, b.high) - glm::max(a.low, b.low);
        const auto [low, high] = std::minmax({a.size().y, b.size().y});
        return overlap.y > low / 2 && high < 2 * low && overlap.x < std::min(a.size().x, b.size().x) / 2 &&
               -overlap.x < std::min(0.6 * high, 0.7 * scale.corridor_px) + 1;
    };
    constexpr int many_scraps = 20;
    const auto scraps = std::ranges::count_if(
        glyphs, [&](const Region* piece) { return extent(*piece) > scale.corridor_px && is_mere_bend(*piece); });
    Bitmap erased(ink.width(), ink.height());
    for (const Cluster& cluster : clusters_of(glyphs, are_side_by_side)) {
        const Setting setting = setting_of(cluster, ink, scale);
        Sign& sign = signs.emplace_back(recognised(cluster, scale, setting));
        if (is_scrap_of_wall(sign, cluster, setting, ink, scale, scraps > many_scraps)) sign.kind = EndKind::picture;
        if (sign.kind == EndKind::picture) continue;
        for (const Region& piece : pieces)
            if (const Box2 box = cluster.box.grown(1);
                &piece != largest && box.contains(piece.low) && box.contains(piece.high))
                paint(erased, piece);
    }
    std::erase_if(pieces, [&](const Region& piece) {
        const bool is_dust = &piece != largest && extent(piece) < scale.corridor_px / 2 &&
                             count_within(ink, bounds(piece).grown(scale.corridor_px / 5)) == piece.area;
        if (!is_dust && !overlaps(piece, erased)) return false;
        paint(ink, piece, false);
        return true;
    });
    return signs;
}

} // namespace diorama::maze
