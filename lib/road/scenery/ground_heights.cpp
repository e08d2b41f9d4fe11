#include "road/scenery/ground_heights.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace diorama::road {
namespace {

using Corners = SurfaceMap::Corners;

/// How far each corner of a ground triangle must sink for it to lie `gap` under a triangle of the road.
/// Both are flat, so it is enough to look at the corners of the polygon that they share in plan.
Vec3 sinking_for(const Corners& ground, const Corners& road, double gap) {
    const Vec2 second = ground[1] - ground[0];
    const Vec2 third = ground[2] - ground[0];
    const double area = cross(second, third);
    // Each point is its weights on the ground's three corners, and by how much the ground is too high there.
    std::array<glm::dvec4, 8> polygon;
    std::size_t count = 0;
    double worst = 0;
    for (const Vec3& corner : road) {
        const Vec2 offset = corner - ground[0];
        const Vec2 weights = Vec2{cross(offset, third), cross(second, offset)} / area;
        const double height =
            ground[0].z + weights.x * (ground[1].z - ground[0].z) + weights.y * (ground[2].z - ground[0].z);
        polygon[count++] = {1 - weights.x - weights.y, weights, height + gap - corner.z};
        worst = std::max(worst, polygon[count - 1].w);
    }
    for (int corner = 0; corner < 3 && worst > 0; ++corner) {
        const std::array<glm::dvec4, 8> whole = polygon;
        const std::size_t whole_count = std::exchange(count, 0);
        for (std::size_t i = 0; i < whole_count && count + 2 <= polygon.size(); ++i) {
            const glm::dvec4& from = whole[i];
            const glm::dvec4& to = whole[i + 1 < whole_count ? i + 1 : 0];
            if (from[corner] >= 0) polygon[count++] = from;
            if ((from[corner] >= 0) != (to[corner] >= 0))
                polygon[count++] = glm::mix(from, to, from[corner] / (from[corner] - to[corner]));
        }
    }
    Vec3 sinking{0};
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 weights = polygon[i];
        if (polygon[i].w > 0) sinking = glm::max(sinking, weights * (polygon[i].w / length_squared(weights)));
    }
    return sinking;
}

} // namespace

void even_out(Mesh& ground, const std::vector<bool>& is_fixed) {
    struct Pull {
        std::uint32_t from;
        float weight;
    };
    std::vector<Vec3>& points = ground.positions;
    std::vector<std::uint32_t> starts(points.size() + 1);
    for (const Triangle& triangle : ground.triangles)
        for (const std::uint32_t corner : triangle) starts[corner] += is_fixed[corner] ? 0 : 1;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Pull> pulls(starts.back());
    for (const Triangle& triangle : ground.triangles) {
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t from = triangle[(k + 1) % 3];
            if (!is_fixed[triangle[k]])
                pulls[--starts[triangle[k]]] = {
                    from, static_cast<float>(1 / glm::distance(Vec2(points[from]), Vec2(points[triangle[k]])))};
        }
    }
    // The triangles grow away from the road, so no point is many steps from it, and a few rounds settle them all.
    constexpr int rounds = 24;
    std::vector<double> heights(points.size());
    std::ranges::transform(points, heights.begin(), [](const Vec3& point) { return point.z; });
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = points.size(); i-- > 0;) {
            Vec2 sum{0};
            for (std::size_t k = starts[i]; k < starts[i + 1]; ++k)
                sum += static_cast<double>(pulls[k].weight) * Vec2{heights[pulls[k].from], 1};
            if (sum.y > 0) heights[i] = sum.x / sum.y;
        }
    }
    for (std::size_t i = 0; i < points.size(); ++i) points[i].z = heights[i];
}

void keep_under(Mesh& ground, const SurfaceMap& road, double gap) {
    constexpr std::size_t piece_size = 4096;
    std::vector<glm::vec3> sinkings(ground.triangles.size());
    parallel_for(sinkings.size(), piece_size, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const auto& [a, b, c] = ground.triangles[i];
            const Corners corners{ground.positions[a], ground.positions[b], ground.positions[c]};
            const Box3 box = bounds_of(corners);
            Vec3 sinking{0};
            road.for_triangles_near({box.low, box.high}, [&](std::size_t, const Corners& above) {
                if (std::min({above[0].z, above[1].z, above[2].z}) < box.high.z + gap)
                    sinking = glm::max(sinking, sinking_for(corners, above, gap));
                return true;
            });
            sinkings[i] = sinking;
        }
    });
    std::vector<float> most(ground.positions.size());
    for (std::size_t i = 0; i < sinkings.size(); ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            float& own = most[ground.triangles[i][static_cast<std::size_t>(corner)]];
            own = std::max(own, sinkings[i][corner]);
        }
    }
    for (std::size_t i = 0; i < most.size(); ++i) ground.positions[i].z -= most[i];
}

} // namespace diorama::road
