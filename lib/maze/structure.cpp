#include "maze/structure.hpp"

#include "maze/corridor.hpp"
#include "maze/piece.hpp"
#include "maze/search.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>

namespace diorama::maze {
namespace {

/// In corridors. Anything shorter is a letter, an arrow or a stub, and takes no part in the outline.
constexpr double shortest_wall = 1.8;
/// In corridors: how far a wall may lie from the walls that it faces.
constexpr double widest_gap = 1.4;

/// The edge of a line drawn along the piece's box.
double loop_length(const Region& piece) {
    const Pixel size = piece.high - piece.low + 1;
    return 4.0 * (size.x + size.y);
}

/// A maze has a long edge that is more than a frame's, and people put it in the middle of the picture.
double prominence(const Region& piece, const Bitmap& ink) {
    const Vec2 size(ink.width(), ink.height());
    double nearness = 0;
    for (const Run& run : piece.runs) {
        const Vec2 from_edges = 0.5 - glm::abs((Vec2(run.begin + run.end, 2 * run.y + 1) / 2.0) / size - 0.5);
        nearness += std::min(from_edges.x, from_edges.y);
    }
    const auto edge = static_cast<double>(piece.perimeter);
    return (edge - 0.75 * std::min(edge, loop_length(piece))) *
           (0.02 + nearness / static_cast<double>(piece.runs.size()));
}

bool touches_border(const Region& piece, const Bitmap& ink) {
    return piece.low.x == 0 || piece.low.y == 0 || piece.high.x == ink.width() - 1 || piece.high.y == ink.height() - 1;
}

bool box_surrounds(const Region& outer, const Region& inner) {
    return outer.low.x < inner.low.x && outer.low.y < inner.low.y && outer.high.x > inner.high.x &&
           outer.high.y > inner.high.y;
}

bool encloses(const Region& outer, const Region& inner, const Bitmap& ink) {
    if (!box_surrounds(outer, inner)) return false;
    Bitmap line(ink.width(), ink.height());
    paint(line, outer);
    const Pixel within{inner.runs.front().begin, inner.runs.front().y};
    return std::ranges::any_of(find_regions(inverted(std::move(line)), Connectivity::four),
                               [&](const Region& side) { return holds(side, within) && box_surrounds(outer, side); });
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

    /// How much of the piece lies inside, or within `margin` of it.
    [[nodiscard]] double share_of(const Region& piece, double margin) const {
        constexpr std::size_t samples = 32;
        const std::size_t step = piece.area / samples + 1;
        double near = 0;
        double all = 0;
        std::size_t offset = step / 2;
        for (const Run& run : piece.runs) {
            const auto length = static_cast<std::size_t>(run.end - run.begin);
            for (; offset < length; offset += step, ++all)
                if (cv::pointPolygonTest(corners_, cv::Point(run.begin + static_cast<int>(offset), run.y), true) >= -margin) ++near;
            offset -= length;
        }
        return near / all;
    }

private:
    std::vector<cv::Point> corners_;
};

/// Openings cut the walls into pieces. The others lie among or along those known, or are mazes in their own right.
void gather_walls(Structure& structure, std::vector<const Region*> rest, const Bitmap& ink) {
    const Region& main = *structure.walls.front();
    const double margin = widest_gap * structure.corridor_px + 2.0 * double(main.area) / double(main.perimeter);
    Hull hull;
    hull.add(main);
    const auto belongs = [&](const Region& piece) {
        const bool is_large = 4 * piece.perimeter > main.perimeter && extent(piece) > extent(main) / 2;
        const bool runs_off = touches_border(piece, ink) && !touches_border(main, ink);
        return hull.share_of(piece, margin) >= (is_large && !runs_off ? 0.1 : 0.65);
    };
    for (std::size_t known = 0; known != structure.walls.size();) {
        known = structure.walls.size();
        std::vector<const Region*> unclaimed;
        for (const Region* piece : rest) {
            const bool joins = belongs(*piece);
            if (joins && hull.share_of(*piece, 0) < 1) hull.add(*piece);
            (joins ? structure.walls : unclaimed).push_back(piece);
        }
        rest = std::move(unclaimed);
    }
}

} // namespace

double branch_length(const Region& piece) {
    return std::max(static_cast<double>(piece.perimeter) - loop_length(piece), 0.0);
}

Structure find_structure(const Bitmap& ink, const std::vector<Region>& pieces) {
    std::vector<double> scores;
    for (const Region& piece : pieces) scores.push_back(prominence(piece, ink));
    const Region& main = pieces[static_cast<std::size_t>(std::ranges::max_element(scores) - scores.begin())];

    Structure structure{.walls = {&main}, .corridor_px = corridor_width(ink, main)};
    std::vector<const Region*> rest;
    for (const Region& piece : pieces) {
        if (&piece == &main || extent(piece) < shortest_wall * structure.corridor_px) continue;
        // Pieces come from the top down, so the last to enclose the maze is the innermost.
        if (encloses(piece, main, ink)) {
            structure.surround = &piece;
        } else {
            rest.push_back(&piece);
        }
    }
    gather_walls(structure, std::move(rest), ink);
    return structure;
}

} // namespace diorama::maze
