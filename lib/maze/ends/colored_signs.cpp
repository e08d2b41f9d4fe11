#include "maze/ends/colored_signs.hpp"

#include "base/maths.hpp"
#include "maze/ends/lettering.hpp"
#include "maze/ends/shapes.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>

namespace diorama::maze {
namespace {

using Marks = std::vector<ColorMark>;

const ColorMark& mark_of(const Region& piece, const Marks& marks) {
    return *std::ranges::find(marks, &piece, [](const ColorMark& mark) { return &mark.shape; });
}

const Region& largest_of(const Cluster& cluster) {
    return **std::ranges::max_element(cluster.pieces, {}, &Region::area);
}

/// If lines of colour are longer in all than `page_px`, they are a drawn route, and all that is as thin is a scrap of
/// it.
std::vector<const Region*> without_trails(const Marks& marks, Scale scale, int page_px) {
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

/// The patches that lie close together, but for two discs in neighbouring cells, or an arrow and what it points from.
std::vector<Cluster> group_patches(const std::vector<const Region*>& patches, const Marks& marks, Scale scale) {
    if (patches.size() > most_pieces) return {};
    const auto is_spot = [&](const Region& piece) {
        return extent(piece) > scale.corridor_px / 4 && extent(piece) <= scale.corridor_px + 1 && is_dot(piece);
    };
    std::vector<const Region*> arrows;
    std::ranges::copy_if(patches, std::back_inserter(arrows), [&](const Region* piece) {
        return is_oblong(*piece) && extent(*piece) > std::max(2.0 * smallest_shape_px, scale.corridor_px / 3) &&
               !arrow_headings(*piece).empty();
    });
    return clusters_of(patches, [&](const Region& one, const Region& other) {
        const auto is_within = [&](double gap_px) { return bounds(one).grown(gap_px).overlaps(bounds(other)); };
        const double smaller_px = std::min(glm::length(bounds(one).size()), glm::length(bounds(other).size()));
        if (!is_within(std::max(scale.corridor_px, smaller_px) / 2)) return false;
        if (is_within(2)) return true;
        const bool are_alike = mark_of(one, marks).hue == mark_of(other, marks).hue;
        if (std::ranges::count(arrows, &one) + std::ranges::count(arrows, &other) > 0)
            return are_alike && is_within(smaller_px / 4 + 2); // a t in a word
        return are_alike || !is_spot(one) || !is_spot(other);
    });
}

Sign sign_of(const Cluster& cluster, const Marks& marks, Scale scale) {
    const Region& largest = largest_of(cluster);
    const Hue hue = mark_of(largest, marks).hue;
    Box2 core;
    bool is_one_patch = true;
    bool has_one_hue = true;
    for (const Region* piece : cluster.pieces) {
        if (5 * piece->area >= largest.area) core.add(mark_of(*piece, marks).core);
        if (piece == &largest || 10 * piece->area < largest.area) continue;
        is_one_patch = false;
        has_one_hue = has_one_hue && mark_of(*piece, marks).hue == hue;
    }
    // JPEG leaves fringes of colour along the walls, which may join a mark and pull its centre aside.
    Sign sign{glm::length(cluster.box.size()) > 2 * glm::length(core.size()) + 2 ? core : cluster.box, EndKind::mark};
    // The colours of a picture are those of the thing that it shows.
    if (has_one_hue || sign.radius_px() <= 0.75 * scale.corridor_px) sign.start_hint = hint_of(hue);
    if (extent(largest) >= smallest_shape_px)
        sign.headings = is_one_patch ? arrow_headings(largest) : chevron_headings(cluster.pieces);
    // A stretch of a drawn route may have the shape of a letter.
    const bool is_too_tall = sign.box.size().y > 1.5 * scale.corridor_px && sign.box.size().x < 2 * sign.box.size().y;
    if (sign.headings.empty() && !is_too_tall) sign.start_hint += hint_of_word(cluster).value_or(0);
    return sign;
}

} // namespace

double hint_of(Hue hue) {
    if (hue == Hue::yellow || hue == Hue::magenta) return 0;
    return hue == Hue::red ? -1 : 1;
}

Signs colored_signs(const Marks& marks, Scale scale, const Bitmap& page) {
    const std::vector<const Region*> patches = without_trails(marks, scale, std::min(page.width(), page.height()));
    const std::vector<Cluster> clusters = without_dashes(group_patches(patches, marks, scale), scale);
    // Beside two real marks, far smaller ones are stains.
    std::vector<std::size_t> areas{0, 0};
    for (const Cluster& cluster : clusters) areas.push_back(largest_of(cluster).area);
    std::ranges::nth_element(areas, areas.begin() + 1, std::greater{});
    const double least_area = std::max(std::min(static_cast<double>(areas[1]), maths::square(scale.corridor_px)) / 14,
                                       maths::square(scale.corridor_px / 24));
    Signs signs;
    for (const Cluster& cluster : clusters) {
        const Vec2 size = cluster.box.size();
        const bool is_sliver = scale.corridor_px > 4 && std::min(size.x, size.y) == 0 && std::max(size.x, size.y) > 1;
        if (static_cast<double>(largest_of(cluster).area) >= least_area && !is_sliver)
            signs.push_back(sign_of(cluster, marks, scale));
    }
    return signs;
}

} // namespace diorama::maze
