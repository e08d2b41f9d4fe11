#include "maze/landmarks.hpp"

#include "base/maths.hpp"
#include "geometry/box.hpp"
#include "maze/search.hpp"
#include "vision/matrix.hpp"
#include "vision/region_shape.hpp"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>

namespace diorama::maze {
namespace {

/// Finer mazes have no room for dots, and their pixels make every junction look like a room.
constexpr double least_corridor_px = 3;

struct Cluster {
    Box2 box;
    Vec2 moment{0};
    double area = 0;
    Role role = Role::either;
};

/// Whether every row spans that of an ellipse, and a line from the middle meets ink in each of many directions.
bool is_round_and_closed(const Region& piece) {
    const Vec2 radii = Vec2(box_of(piece).size()) / 2.0;
    const Vec2 centre = Vec2(piece.high + piece.low) / 2.0;
    if (std::max(radii.x, radii.y) > 1.4 * std::min(radii.x, radii.y)) return false;
    double error = 0;
    for (int y = piece.low.y; y <= piece.high.y; ++y) {
        const auto row = std::ranges::equal_range(piece.runs, y, {}, &Run::y);
        const double half = radii.x * std::sqrt(1 - maths::square((y - centre.y) / radii.y));
        constexpr double rounding_px = 0.5;
        error += std::abs(row.back().end - row.front().begin - 2 * half) - rounding_px;
    }
    constexpr double tolerated_share = 0.1; // of the box; a square is off by 0.21
    if (error > tolerated_share * 4 * radii.x * radii.y) return false;

    constexpr int directions = 24;
    for (int direction = 0; direction < directions; ++direction) {
        const auto [sin, cos] = maths::sin_cos_deg(360.0 * direction / directions);
        bool met = false;
        for (int step = 0; !met && step <= 2 * extent(piece); ++step)
            met = holds(piece, glm::round(centre + Vec2(cos, sin) * (step / 2.0)));
        if (!met) return false;
    }
    return true;
}

/// The floor, and the words and pictures that stand free on it.
Bitmap floor_without_furniture(const Plan& plan) {
    Bitmap floor = plan.floor;
    for (const Region& piece : find_regions(inverted(plan.floor), Connectivity::eight)) {
        const Pixel size = box_of(piece).size();
        const bool is_compact = 2 * piece.area > static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y) &&
                                extent(piece) < 2 * std::min(size.x, size.y);
        if (extent(piece) < plan.corridor_px || (is_compact && extent(piece) < 6 * plan.corridor_px))
            paint(floor, piece);
    }
    return floor;
}

/// The share of the way round `centre` that a wall runs, at the distance of the nearest.
double share_walled(const cv::Mat& distances, cv::Point centre) {
    constexpr int directions = 24;
    const double radius = distances.at<float>(centre);
    double walled = 0;
    for (int direction = 0; direction < directions; ++direction) {
        const auto [sin, cos] = maths::sin_cos_deg(360.0 * direction / directions);
        const cv::Point rim = cv::Point2d(centre) + cv::Point2d(cos, sin) * radius;
        if (rim.inside({{}, distances.size()}) && distances.at<float>(rim) <= 0.1 * radius + 1) ++walled;
    }
    return walled / directions;
}

bool is_round(const Plan& plan) {
    constexpr double tolerance = 0.025; // a hexagon is off by 0.035
    const Vec2 size = box_of(plan.walls).size();
    const auto area = static_cast<double>(plan.walls.count() + plan.floor.count());
    return std::abs(area / (size.x * size.y) - maths::pi / 4) < tolerance;
}

/// The round space in the `middle` of a round maze, which need be no wider than the junctions about it.
std::optional<cv::Point> find_hub(const cv::Mat& distances, cv::Point middle, double corridor) {
    const int reach = static_cast<int>(corridor) + 1;
    const cv::Rect area =
        cv::Rect(middle.x - reach, middle.y - reach, 2 * reach, 2 * reach) & cv::Rect({}, distances.size());
    std::optional<cv::Point> hub;
    double best_share = 0.65;
    for (cv::Point at = area.tl(); at.y < area.br().y; ++at.y)
        for (at.x = area.x; at.x < area.br().x; ++at.x) {
            if (distances.at<float>(at) < std::max(0.4 * corridor, least_corridor_px + 1)) continue;
            if (const double share = share_walled(distances, at); share > best_share) {
                best_share = share;
                hub = at;
            }
        }
    return hub;
}

} // namespace

std::string_view name_of(EndKind kind) {
    constexpr std::array names{"given", "letter", "opening", "mark", "dot", "room"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<End> gather_marks(const std::vector<ColorMark>& marks, const Plan& plan) {
    constexpr std::size_t most_fragments = 200; // beyond that, the picture is simply colourful
    if (marks.size() > most_fragments) return {};
    std::vector<Cluster> clusters;
    for (const auto& [shape, role] : marks) {
        const auto area = static_cast<double>(shape.area);
        Cluster joined{{shape.low, shape.high}, centre_of_mass(shape) * area, area, role};
        const Box2 own = joined.box;
        std::erase_if(clusters, [&](const Cluster& other) {
            const double smaller = std::min(glm::length(own.size()), glm::length(other.box.size()));
            if (!own.grown(std::max(plan.corridor_px, smaller) / 2).overlaps(other.box)) return false;
            if (other.area > joined.area) joined.role = other.role;
            joined.box.add(other.box);
            joined.moment += other.moment;
            joined.area += other.area;
            return true;
        });
        clusters.push_back(joined);
    }

    std::vector<End> ends;
    for (const Cluster& cluster : clusters) {
        if (cluster.area < maths::square(plan.corridor_px / 24)) continue;
        ends.push_back({glm::round(cluster.moment / cluster.area), EndKind::mark, cluster.role,
                        std::sqrt(cluster.area / maths::pi)});
    }
    return ends;
}

std::vector<End> find_dots(const Plan& plan) {
    if (plan.corridor_px < least_corridor_px) return {};
    // Anything smaller is a speck, or a wall of no length.
    const double smallest = std::max({6.0, 1.3 * plan.wall_px, plan.corridor_px / 5});
    std::vector<End> dots;
    for (const Region& piece : find_regions(plan.walls, Connectivity::eight)) {
        if (extent(piece) < smallest || extent(piece) > 4 * plan.corridor_px || !is_round_and_closed(piece)) continue;
        const End dot{(piece.low + piece.high) / 2, EndKind::dot, Role::either, extent(piece) / 2.0};
        if (nearest_set(plan.floor, dot.at, dot.radius_px + 2)) dots.push_back(dot);
    }
    return dots;
}

void clear_dot(Plan& plan, const End& dot) {
    for (const Region& piece : find_regions(plan.walls, Connectivity::eight)) {
        if ((piece.low + piece.high) / 2 != dot.at || extent(piece) > 2 * dot.radius_px) continue;
        paint(plan.walls, piece, false);
        paint(plan.floor, piece);
    }
}

std::optional<End> find_room(const Plan& plan) {
    constexpr double cells_in_a_corridor = 16;
    const int cell = static_cast<int>(plan.corridor_px / cells_in_a_corridor) + 1;
    // The margin makes the picture's edge a wall.
    const cv::Mat blocked =
        clear_pixels(floor_without_furniture(plan),
                     {-cell, -cell, (plan.floor.width() / cell + 3) * cell, (plan.floor.height() / cell + 3) * cell});
    cv::Mat coarse;
    cv::resize(blocked, coarse, blocked.size() / cell, 0, 0, cv::INTER_AREA);
    cv::Mat distances;
    cv::distanceTransform(coarse == 0, distances, cv::DIST_L2, cv::DIST_MASK_5);
    const double corridor = plan.corridor_px / cell;
    const auto room_at = [&](cv::Point centre, double radius) {
        return End{Pixel(centre.x - 1, centre.y - 1) * cell + cell / 2, EndKind::room, Role::goal, radius * cell};
    };
    const cv::Rect maze = cv::boundingRect(coarse == 0);
    const cv::Point middle = (maze.tl() + maze.br()) / 2;
    if (const auto hub = is_round(plan) ? find_hub(distances, middle, corridor) : std::nullopt)
        return room_at(*hub, distances.at<float>(*hub));

    double widest = 0;
    cv::Point centre;
    cv::minMaxLoc(distances, nullptr, &widest, nullptr, &centre);
    // In an oblong room the widest places make a line, whose middle is wanted.
    cv::Mat summit = distances >= 0.95 * widest;
    cv::Rect plateau;
    cv::floodFill(summit, centre, 0, &plateau);
    centre = (plateau.tl() + plateau.br() - cv::Point(1, 1)) / 2;

    double next_widest = 0;
    const int span = static_cast<int>(1.2 * widest);
    cv::rectangle(distances, plateau + cv::Size(2 * span, 2 * span) - cv::Point(span, span), 0, cv::FILLED);
    cv::minMaxLoc(distances, nullptr, &next_widest);
    // The very centre of the maze needs less to speak for it.
    const bool is_central = cv::norm(middle - centre) < corridor / 2;
    const double clearly_wider = is_central ? 1.08 : 1.25;
    if (widest < clearly_wider * next_widest + 0.5 || 2 * widest * cell < 1.5 * plan.corridor_px + 1) return {};
    return room_at(centre, widest);
}

} // namespace diorama::maze
