#include "road/scenery/terrain.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "road/overlaps/meetings.hpp"
#include "road/scenery/delaunay.hpp"
#include "road/scenery/footing.hpp"
#include "road/scenery/ground_heights.hpp"
#include "road/scenery/supports.hpp"

#include <algorithm>

namespace diorama::road {
namespace {

/// In widths: the ground lies this much under the road's edges, and under its middle, so that the two never flicker.
constexpr double below_edge = 0.002;
constexpr double below_middle = 0.05;

/// The points of the ground, while they are triangulated.
class GroundPoints {
public:
    GroundPoints(const Box2& area, double least_gap, double corner_height)
        : delaunay(area, least_gap), heights(4, corner_height), is_fixed(4, false) {}

    void add(const Vec3& point, bool fixed) {
        if (!delaunay.add(point)) return;
        heights.push_back(point.z);
        is_fixed.push_back(fixed);
    }

    Delaunay delaunay;
    std::vector<double> heights;
    std::vector<bool> is_fixed; ///< Whether the road sets its height.
};

/// Covers the area with the middles of cells that are about as large as their distance from the road.
class Filler {
public:
    Filler(const std::vector<Footing>& footings, const Box2& area, double spacing)
        : footings_(footings), area_(area), spacing_(spacing), tree_(footings.size(), [&](std::size_t i) {
              return Box2{footings[i].middle(), footings[i].middle()}.grown(reach_of(footings[i]));
          }) {}

    /// Coarse points come before fine ones, which keeps each insertion short. Each has the height of a road near it.
    [[nodiscard]] std::vector<Vec3> points() const {
        constexpr double fewest_cells = 12; // along the longer side
        const Vec2 cells = glm::ceil(fewest_cells * area_.size() / std::max(area_.size().x, area_.size().y));
        std::vector<Vec3> level;
        Vec2 size = area_.size() / cells;
        for (int y = 0; y < cells.y; ++y)
            for (int x = 0; x < cells.x; ++x)
                level.push_back(with_nearest_height(area_.low + size * (Vec2(x, y) + 0.5)));

        std::vector<Vec3> points;
        for (; !level.empty(); size /= 2) {
            std::vector<Vec3> finer;
            const double longer = std::max(size.x, size.y);
            for (const Vec3& cell : level) {
                const Footing* const near = longer > 2 * spacing_ ? road_within(cell, longer, true) : nullptr;
                if (near == nullptr) {
                    add_cell(cell, size, points);
                    continue;
                }
                for (const Vec2 quarter : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}})
                    finer.emplace_back(Vec2(cell) + quarter * size / 4.0, near->middle().z);
            }
            level = std::move(finer);
        }
        return points;
    }

private:
    static double reach_of(const Footing& footing) {
        return std::sqrt(std::max(length_squared(Vec2(footing.points[0] - footing.middle())),
                                  length_squared(Vec2(footing.points[4] - footing.middle()))));
    }

    [[nodiscard]] const Footing* road_within(Vec2 point, double distance, bool counts_bridges) const {
        const Footing* found = nullptr;
        tree_.search(Box2{point, point}.grown(distance), 0, [&](std::size_t i) {
            const Footing& footing = footings_[i];
            if ((counts_bridges || !footing.is_bridge) &&
                distance_to_segment<Vec2>(point, footing.points[0], footing.points[4]) < distance)
                found = &footing;
            return found == nullptr;
        });
        return found;
    }

    [[nodiscard]] Vec3 with_nearest_height(Vec2 point) const {
        for (double distance = spacing_;; distance *= 1.5)
            if (const Footing* const near = road_within(point, distance, true)) return {point, near->middle().z};
    }

    /// Adds the middle of a cell and, if the cell touches the border of the area, a point on that border.
    void add_cell(const Vec3& cell, Vec2 size, std::vector<Vec3>& points) const {
        const auto add = [&](Vec2 point) {
            // Any nearer, and it would part the triangles that run along the verge.
            if (road_within(point, 0.75 * spacing_, false) == nullptr) points.emplace_back(point, cell.z);
        };
        add(cell);
        if (cell.x - size.x < area_.low.x) add({area_.low.x, cell.y});
        if (cell.x + size.x > area_.high.x) add({area_.high.x, cell.y});
        if (cell.y - size.y < area_.low.y) add({cell.x, area_.low.y});
        if (cell.y + size.y > area_.high.y) add({cell.x, area_.high.y});
    }

    const std::vector<Footing>& footings_;
    Box2 area_;
    double spacing_;
    RunTree<Vec2> tree_;
};

/// The points that a footing gives the ground. One that lies under another stretch on its level is sunk or left out.
void add_footing(const Footing& footing, const Centerline& line, const SurfaceMap& map, std::vector<Vec3>& points) {
    const double width = line.stations[footing.station].width();
    for (const std::size_t k : {0U, 1U, 2U, 3U, 4U}) {
        const Vec3& point = footing.points[k];
        const bool is_verge = k % 4 == 0;
        const auto is_on_this_level = [&](std::size_t segment, double height) {
            const bool is_own = std::abs(line.stations[segment].distance - footing.distance) < width ||
                                segment == footing.station || segment == line.previous(footing.station);
            return (is_verge || !is_own) && height < point.z + 2 * level_tolerance * width;
        };
        const bool may_be_covered = is_verge || (k != 2 && line.stations[footing.station].is_at_junction);
        const bool is_covered = may_be_covered && map.find_at(point, is_on_this_level);
        if (!is_verge || !is_covered)
            points.push_back(point - Vec3{0, 0, width * (k == 2 || is_covered ? below_middle : below_edge)});
    }
}

void shade(Mesh& ground, Vec2 origin, double texture_size) {
    ground.normals.assign(ground.positions.size(), Vec3{0});
    for (const Triangle& triangle : ground.triangles) {
        const Vec3& first = ground.positions[triangle[0]];
        const Vec3 area = glm::cross(ground.positions[triangle[1]] - first, ground.positions[triangle[2]] - first);
        for (const std::uint32_t corner : triangle) ground.normals[corner] += area;
    }
    for (Vec3& normal : ground.normals) normal = unit_or(normal, Vec3{0, 0, 1});
    ground.uvs.reserve(ground.positions.size());
    for (const Vec3& position : ground.positions) ground.uvs.push_back((Vec2(position) - origin) / texture_size);
}

} // namespace

Terrain build_terrain(const Spine& spine, const Section& section, double margin) {
    constexpr double most_steps = 20'000; // along the road, but for its bends
    const Centerline& line = spine.line();
    const double width = line.mean_width();
    const double spacing = std::max(width, line.length / most_steps);
    std::vector<Footing> footings;
    std::optional<SurfaceMap> map;
    parallel_invoke({[&] { footings = footings_of(spine, section, spacing); },
                     [&] {
                         map.emplace(
                             spine, [](std::size_t) { return true; }, ground_level(section));
                     }});
    Box2 area;
    for (const Footing& footing : footings)
        for (const std::size_t edge : {1U, 3U}) area.add(Vec2(footing.points[edge]));
    area = area.grown(margin + section.overhang);

    GroundPoints points(area, width / 100, footings.front().middle().z);
    std::vector<Vec3> beside_road;
    parallel_invoke({[&] {
                         for (const Vec3& point : Filler(footings, area, spacing).points()) points.add(point, false);
                     },
                     [&] {
                         for (const Footing& footing : footings)
                             if (!footing.is_bridge) add_footing(footing, line, *map, beside_road);
                     }});
    for (const Vec3& point : beside_road) points.add(point, true);

    Terrain terrain{.ground = {.parts = {part_named("terrain")}, .triangles = points.delaunay.triangles()}};
    Mesh& ground = terrain.ground;
    for (std::uint32_t i = 0; i < points.heights.size(); ++i)
        ground.positions.emplace_back(points.delaunay.point(i), points.heights[i]);
    even_out(ground, points.is_fixed);
    keep_under(ground, *map, below_edge * width / 2);
    shade(ground, area.low, 2 * width);
    terrain.supports = build_supports(spine, section, footings, *map, [&](Vec2 point) {
        const Triangle corners = points.delaunay.triangle_at(point);
        return std::min(
            {ground.positions[corners[0]].z, ground.positions[corners[1]].z, ground.positions[corners[2]].z});
    });
    return terrain;
}

} // namespace diorama::road
