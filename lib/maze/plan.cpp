#include "maze/plan.hpp"

#include "base/maths.hpp"
#include "maze/outline.hpp"
#include "maze/search.hpp"
#include "maze/structure.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>
#include <map>

namespace diorama::maze {
namespace {

/// Arrows and letters that reach in from the outside would split an opening, or block it.
void erase_signs(Bitmap& walls, const std::vector<Region>& pieces, const Structure& structure, const Bitmap& swept) {
    for (const Region& piece : pieces)
        if (extent(piece) <= structure.longest_sign_px() && overlaps(piece, swept)) paint(walls, piece, false);
}

/// The sweep, carried right up to the walls, so that no sliver of floor runs round the maze.
Bitmap sealed_outside(const Sweep& sweep, const Bitmap& walls) {
    Bitmap beside_walls = dilated(walls, sweep.tolerance_px);
    beside_walls -= walls;
    Bitmap outside = sweep.swept;
    outside -= walls;
    return spread(std::move(outside), beside_walls, sweep.tolerance_px * 3 / 2);
}

/// Sorts the stretches where the floor meets the outside into openings, flaws in the wall, and dents in the outline.
/// Floor too small to stand on, such as a dent or the inside of a letter, is given up.
void find_openings(Plan& plan, const Sweep& sweep, const Bitmap& outside) {
    const Bitmap roomy = inverted(dilated(plan.walls, flaw_radius(plan)));
    const Bitmap entered = spread(sweep.swept, roomy, 2 * sweep.tolerance_px);
    Bitmap threshold = spread(outside, plan.floor, 1);
    threshold -= outside;

    const std::vector<Region> parts = find_regions(plan.floor, Connectivity::four);
    const auto main_part = std::ranges::max_element(parts, {}, &Region::area);
    std::map<std::pair<int, int>, std::ptrdiff_t> owners; // the part of each run at the threshold, by its last pixel
    for (auto part = parts.begin(); part != parts.end(); ++part)
        for (const Run& run : part->runs)
            if (threshold.find(run.begin, run.y, true) < run.end) owners[{run.y, run.end - 1}] = part - parts.begin();
    std::vector<bool> is_dent(parts.size());
    for (const Region& mouth : find_regions(threshold, Connectivity::eight)) {
        const Pixel at = middle_pixel(mouth);
        const auto part = parts.begin() + owners.lower_bound({at.y, at.x})->second;
        const double span = std::max<double>(extent(mouth), plan.corridor_px);
        if (static_cast<double>(part->area) < 1.5 * span * span && part != main_part) {
            is_dent[static_cast<std::size_t>(part - parts.begin())] = true;
        } else if (overlaps(mouth, entered)) {
            plan.openings.push_back({at, static_cast<double>(part->area) / static_cast<double>(main_part->area)});
        }
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!is_dent[index] && static_cast<double>(parts[index].area) >= maths::square(plan.corridor_px) / 2) continue;
        paint(plan.floor, parts[index], false);
        if (!is_dent[index] && !overlaps(parts[index], threshold)) paint(plan.walls, parts[index]);
    }
}

/// Mouths a short walk apart are one opening, split by an arrow that touches the wall.
void merge_split_openings(Plan& plan) {
    constexpr std::size_t most_worth_merging = 8;
    const double short_walk = 4 * plan.corridor_px + 2 * plan.wall_px;
    std::vector<Opening>& openings = plan.openings;
    if (openings.size() > most_worth_merging) return;
    for (std::size_t first = 0; first < openings.size(); ++first)
        for (std::size_t second = openings.size(); --second > first;) {
            if (distance_between(openings[first].at, openings[second].at) > short_walk) continue;
            const Path walk = shortest_path(plan.floor, openings[first].at, openings[second].at);
            if (walk.empty() || static_cast<double>(walk.size()) > short_walk) continue;
            openings[first].at = walk[walk.size() / 2];
            openings.erase(openings.begin() + static_cast<std::ptrdiff_t>(second));
        }
}

Plan seal(const Bitmap& ink, const std::vector<Region>& pieces, const Structure& structure) {
    Plan plan{.walls = ink, .corridor_px = structure.corridor_px, .wall_px = structure.wall_px};
    const Sweep sweep = roll_disc(structure.walls, plan.corridor_px, {ink.width(), ink.height()});
    erase_signs(plan.walls, pieces, structure, sweep.swept);
    plan.walls -= sweep.swept;
    for (const Region* wall : structure.walls)
        if (overlaps(*wall, sweep.swept)) paint(plan.walls, *wall);

    const Bitmap outside = sealed_outside(sweep, plan.walls);
    plan.floor = inverted(plan.walls);
    plan.floor -= outside;
    find_openings(plan, sweep, outside);
    merge_split_openings(plan);
    return plan;
}

/// Whether many of the maze's walls run into the edge of the picture, which then serves as the outer wall.
bool is_cropped(const Plan& plan) {
    constexpr std::size_t many = 12;
    Bitmap edge = plan.walls;
    edge.fill({1, 1}, {edge.width() - 2, edge.height() - 2}, false);
    const std::size_t pixels = static_cast<std::size_t>(edge.width()) * static_cast<std::size_t>(edge.height());
    return 5 * (plan.walls.count() + plan.floor.count()) > 4 * pixels &&
           find_regions(edge, Connectivity::eight).size() >= many;
}

Plan seal_pieces(const Bitmap& ink, const std::vector<Region>& pieces, double widest_gap) {
    Structure structure = find_structure(ink, pieces, widest_gap);
    Plan plan = seal(ink, pieces, structure);
    if (structure.surround == nullptr) return plan;
    // A plain line round a maze that is whole without it is the border of the page.
    const bool is_plain = 4 * branch_length(*structure.surround) < static_cast<double>(structure.surround->perimeter);
    const Outline outline = outline_of(plan);
    if (outline == Outline::closed || (is_plain && outline != Outline::riddled)) return plan;
    structure.walls.push_back(structure.surround);
    return seal(ink, pieces, structure);
}

/// Whether the walls are many loose strokes, of which some may have been missed.
bool is_sketchy(const Plan& plan) {
    constexpr std::ptrdiff_t many = 6;
    return std::ranges::count_if(find_regions(plan.walls, Connectivity::eight),
                                 [&](const Region& piece) { return extent(piece) > plan.corridor_px / 2; }) >= many;
}

} // namespace

Outline outline_of(const Plan& plan) {
    constexpr double least_share = 0.02; // less is a nook between the maze and a title
    const auto all =
        std::ranges::count_if(plan.openings, [](const Opening& opening) { return opening.share >= least_share; });
    if (all == 0) return Outline::closed;
    if (all > 3) return Outline::riddled;
    return all <= 2 && std::ranges::count(plan.openings, 1, &Opening::share) == all ? Outline::sound
                                                                                    : Outline::doubtful;
}

bool is_whole(const Plan& plan) {
    constexpr double fewest_cells = 6;
    const Outline outline = outline_of(plan);
    return (outline == Outline::sound || outline == Outline::closed) &&
           static_cast<double>(plan.floor.count()) >= fewest_cells * maths::square(plan.corridor_px);
}

int flaw_radius(const Plan& plan) {
    // Flaws are small beside the corridors, and no larger than a few strokes of the pen.
    return static_cast<int>(std::min(plan.corridor_px / 8, 1.5 * plan.wall_px + 2));
}

Plan survey(Bitmap ink) {
    if (std::optional<Plan> plan = survey_box(ink)) return std::move(*plan);
    const std::vector<Region> pieces = find_regions(ink, Connectivity::eight);
    if (pieces.empty()) return {.walls = ink, .floor = ink};

    // A wall faces the others across a corridor. Only if that leaves the maze open is a broad one allowed for.
    constexpr double usual_gap = 1.4;
    constexpr double broad_gap = 3;
    Plan plan = seal_pieces(ink, pieces, usual_gap);
    if (!is_whole(plan) || is_sketchy(plan)) {
        // A pen leaves gaps at the corners, and a game between its tiles.
        const int gap = std::max({flaw_radius(plan), static_cast<int>(plan.wall_px / 8), 1});
        if (Plan mended = seal_pieces(ink, pieces_across_gaps(ink, gap), usual_gap);
            is_whole(mended) && (!is_whole(plan) || mended.openings.size() <= plan.openings.size()))
            return mended;
    }
    if (is_whole(plan)) return plan;
    const Outline outline = outline_of(plan);
    if (Plan broader = seal_pieces(ink, pieces, broad_gap); outline_of(broader) > outline) return broader;
    if (outline == Outline::riddled && is_cropped(plan)) {
        plan.floor = inverted(ink);
        plan.walls = std::move(ink);
    }
    return plan;
}

} // namespace diorama::maze
