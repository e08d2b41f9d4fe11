#include "road/surface/surface_map.hpp"

namespace diorama::road {

SurfaceMap::SurfaceMap(const Spine& spine, const std::function<bool(std::size_t)>& wanted, double up)
    : tiles_(tiles_of(spine, wanted, up)), tree_(tiles_.size(), [&](std::size_t i) { return tiles_[i].bounds; }) {}

std::vector<SurfaceMap::Tile> SurfaceMap::tiles_of(const Spine& spine, const std::function<bool(std::size_t)>& wanted,
                                                   double up) {
    const auto ring = [&](std::size_t station) {
        const SectionFrame frame = spine.section_frame(station);
        return Corners{frame.place({-1, 0, up}), frame.place({0, 0, up}), frame.place({1, 0, up})};
    };
    std::vector<Tile> tiles;
    for (std::size_t i = 0; i < spine.line().segments(); ++i) {
        if (!wanted(i)) continue;
        const bool follows = !tiles.empty() && tiles.back().segment + 1 == i;
        Tile tile{.segment = i, .from = follows ? tiles.back().to : ring(i), .to = ring(spine.line().next(i))};
        for (const Corners& corners : {tile.from, tile.to})
            for (const Vec3& corner : corners) tile.bounds.add(Vec2(corner));
        tiles.push_back(tile);
    }
    return tiles;
}

std::optional<double> SurfaceMap::height_in(const Corners& corners, Vec2 point) {
    constexpr double rounding = 1e-6;
    const Vec2 a = Vec2(corners[0]) - point;
    const Vec2 b = Vec2(corners[1]) - point;
    const Vec2 c = Vec2(corners[2]) - point;
    const Vec3 weights{cross(b, c), cross(c, a), cross(a, b)};
    const double area = weights.x + weights.y + weights.z;
    if (!(area > 0) || std::min({weights.x, weights.y, weights.z}) < -rounding * area) return std::nullopt;
    return glm::dot(weights, Vec3{corners[0].z, corners[1].z, corners[2].z}) / area;
}

} // namespace diorama::road
