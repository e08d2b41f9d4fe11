#include "maze/structure.hpp"

#include "base/maths.hpp"
#include "maze/corridor.hpp"
#include "maze/search.hpp"
#include "vision/region_shape.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <functional>

namespace diorama::maze {
namespace {

/// In corridors. Anything shorter is a letter, an arrow or a stub, and takes no part in the outline.
constexpr double shortest_wall = 1.8;

/// The edge of a line drawn along the piece's box.
double loop_length(const Region& piece) {
    const Pixel size = box_of(piece).size();
    return 4.0 * (size.x + size.y);
}

/// A maze has a long edge that is more than a frame's, and people put it in the middle of the picture.
double prominence(const Region& piece, const Bitmap& ink) {
    const Vec2 size(ink.width(), ink.height());
    double centrality = 0;
    for (const Run& run : piece.runs) {
        const Vec2 from_edges = 0.5 - glm::abs(Vec2(run.begin + run.end, 2 * run.y + 1) / 2.0 / size - 0.5);
        centrality += maths::square(std::min(from_edges.x, from_edges.y));
    }
    const auto edge = static_cast<double>(piece.perimeter);
    return (edge - 0.75 * std::min(edge, loop_length(piece))) * centrality / static_cast<double>(piece.runs.size());
}

/// Of the prominent pieces, that which lines the most floor: the grain of a table has a long edge too, but no
/// corridors.
const Region& main_piece(const Bitmap& ink, const std::vector<Region>& pieces) {
    constexpr std::ptrdiff_t shortlist = 5;
    std::vector<std::pair<double, const Region*>> ranked;
    ranked.reserve(pieces.size());
    for (const Region& piece : pieces) ranked.emplace_back(prominence(piece, ink), &piece);
    const auto last = ranked.begin() + std::min(shortlist, std::ssize(ranked));
    std::ranges::partial_sort(ranked, last, std::greater{});
    // A mere line across a blank margin must not win by the width of that margin.
    const double widest_corridor = std::min(ink.width(), ink.height()) / 10.0;
    const auto floor_lined = [&](const auto& entry) {
        return entry.first * std::min(corridor_width(ink, *entry.second), widest_corridor);
    };
    return *std::ranges::max_element(ranked.begin(), last, {}, floor_lined)->second;
}

/// Whether a piece has strokes and corridors of the maze's size, give or take a factor.
bool resembles_walls(const Region& piece, const Structure& structure, const Bitmap& ink) {
    constexpr double factor = 2.5;
    const auto alike = [](double a, double b) { return a < factor * b + 1 && b < factor * a + 1; };
    const bool is_bold_outer_wall =
        stroke_width(piece) > structure.wall_px && stroke_width(piece) < structure.corridor_px;
    return (alike(stroke_width(piece), structure.wall_px) || is_bold_outer_wall) &&
           alike(corridor_width(ink, piece), structure.corridor_px);
}

bool touches_border(const Region& piece, const Bitmap& ink) {
    return piece.low.x == 0 || piece.low.y == 0 || piece.high.x == ink.width() - 1 || piece.high.y == ink.height() - 1;
}

bool encloses(const Region& outer, const Region& inner, const Bitmap& ink) {
    if (!box_of(outer).surrounds(box_of(inner))) return false;
    Bitmap line(ink.width(), ink.height());
    paint(line, outer);
    const Pixel within{inner.runs.front().begin, inner.runs.front().y};
    return std::ranges::any_of(find_regions(inverted(std::move(line)), Connectivity::four), [&](const Region& side) {
        return holds(side, within) && box_of(outer).surrounds(box_of(side));
    });
}

/// The convex hull of the walls found so far.
class Hull {
public:
    void add(const Region& piece) {
        for (auto run = piece.runs.begin(); run != piece.runs.end(); ++run) {
            if (run == piece.runs.begin() || run[-1].y != run->y) corners_.emplace_back(run->begin, run->y);
            if (run + 1 == piece.runs.end() || run[1].y != run->y) corners_.emplace_back(run->end - 1, run->y);
        }
        cv::convexHull(std::vector(corners_), corners_);
    }

    /// How far outside the hull lie some evenly spread pixels of the piece, in rising order; negative inside.
    [[nodiscard]] std::vector<double> distances_of(const Region& piece) const {
        constexpr std::size_t samples = 32;
        std::vector<double> distances;
        distances.reserve(samples);
        for (const Pixel at : sample_pixels(piece, piece.area / samples + 1))
            distances.push_back(-cv::pointPolygonTest(corners_, cv::Point(at.x, at.y), true));
        std::ranges::sort(distances);
        return distances;
    }

private:
    std::vector<cv::Point> corners_;
};

/// Openings cut the walls into pieces. The others lie among or along those known, or are part of a maze themselves.
bool belongs(const Region& piece, const std::vector<double>& distances, double margin, const Structure& structure,
             const Bitmap& ink) {
    const Region& main = *structure.walls.front();
    if (distances.back() <= 0) return true;
    if (distances.front() > margin) return false;
    const bool points_at_maze =
        extent(piece) < structure.longest_sign_px() && distances.back() - distances.front() > 0.7 * extent(piece);
    const bool lies_along = distances[distances.size() * 2 / 3] <= margin && !points_at_maze;
    const double share_facing = static_cast<double>(std::ranges::upper_bound(distances, margin) - distances.begin()) /
                                static_cast<double>(distances.size());
    const bool is_half = 4 * piece.perimeter > main.perimeter && 2 * extent(piece) > extent(main) && share_facing > 0.1;
    const double least_front = 3 * (structure.corridor_px + structure.wall_px);
    const bool is_corner =
        extent(piece) > least_front && share_facing * static_cast<double>(piece.perimeter) / 2 > least_front;
    const bool may_be_table = touches_border(piece, ink) && !touches_border(main, ink) && branch_length(piece) == 0;
    return lies_along || ((is_half || is_corner) && !may_be_table && resembles_walls(piece, structure, ink));
}

void gather_walls(Structure& structure, std::vector<const Region*> rest, const Bitmap& ink, double widest_gap) {
    const double margin = widest_gap * structure.corridor_px + structure.wall_px;
    Hull hull;
    hull.add(*structure.walls.front());
    for (std::size_t known = 0; known != structure.walls.size();) {
        known = structure.walls.size();
        std::vector<const Region*> unclaimed;
        for (const Region* piece : rest) {
            const std::vector<double> distances = hull.distances_of(*piece);
            const bool joins = belongs(*piece, distances, margin, structure, ink);
            if (joins && distances.back() > 0) hull.add(*piece);
            (joins ? structure.walls : unclaimed).push_back(piece);
        }
        rest = std::move(unclaimed);
    }
}

} // namespace

double branch_length(const Region& piece) {
    return std::max(static_cast<double>(piece.perimeter) - loop_length(piece), 0.0);
}

Structure find_structure(const Bitmap& ink, const std::vector<Region>& pieces, double widest_gap) {
    const Region& main = main_piece(ink, pieces);
    Structure structure{.walls = {&main}, .corridor_px = corridor_width(ink, main), .wall_px = stroke_width(main)};
    std::vector<const Region*> rest;
    for (const Region& piece : pieces) {
        if (&piece == &main || extent(piece) < shortest_wall * structure.corridor_px) continue;
        // Pieces come from the top down, so the last to enclose the maze is the innermost.
        if (encloses(piece, main, ink)) {
            structure.surround = resembles_walls(piece, structure, ink) ? &piece : nullptr;
        } else {
            rest.push_back(&piece);
        }
    }
    gather_walls(structure, std::move(rest), ink, widest_gap);
    return structure;
}

} // namespace diorama::maze
