#include "plant/growth/surroundings.hpp"

namespace diorama::plant {
namespace {

constexpr double sky_cell_internodes = 4;
constexpr int most_foliage_cells_across = 48;

Vec3f direction_of(glm::ivec2 sky_point) {
    return glm::normalize(Vec3f(sky_point, 1));
}

/// Under a roof, some light still comes from just above the horizon.
float light_past(const Obstacles& obstacles, const Vec3f& point, glm::ivec2 sky_point) {
    constexpr float horizon_share = 0.55F;
    constexpr float horizon_rise = 0.2F;
    if (!obstacles.blocks_ray(point, direction_of(sky_point))) return 1;
    if (sky_point == glm::ivec2(0)) return 0;
    return obstacles.blocks_ray(point, glm::normalize(Vec3f(sky_point, horizon_rise))) ? 0 : horizon_share;
}

std::uint64_t key_of(const glm::ivec3& cell) {
    const glm::u64vec3 bits(glm::uvec3(cell) & 0x1F'FFFFU);
    return bits.x | bits.y << 21 | bits.z << 42;
}

} // namespace

std::vector<Clump> clumps_of(const VoxelGrid& grid, float scale) {
    std::vector<Clump> clumps;
    for (std::size_t cell = 0; cell < grid.values().size(); ++cell)
        if (const float value = grid.values()[cell]; value > 0) clumps.push_back({grid.centre_of(cell), value * scale});
    return clumps;
}

Box<Vec3f> shading_range(const Box<Vec3f>& bounds, float top) {
    const Vec3f reach{top, top, 0};
    return {bounds.low - reach, Vec3f(glm::vec2(bounds.high + reach), std::max(top, bounds.high.z))};
}

Surroundings::Surroundings(const Species& species, Obstacles obstacles)
    : species_(&species), obstacles_(std::move(obstacles)),
      cell_m_(static_cast<float>(sky_cell_internodes * species.shoot.internode_m)), is_open_(obstacles_.empty()) {}

void Surroundings::start_year(const Plant& plant, std::vector<Neighbour> neighbours, float top) {
    ++year_;
    neighbours_ = std::move(neighbours);
    // Without the light mechanism, nothing casts shade.
    is_open_ = (obstacles_.empty() && neighbours_.empty()) || species_->light.leaf_shade == 0;
    if (is_open_ || neighbours_.empty()) return;
    VoxelGrid& foliage = foliage_.emplace(shading_range(plant.shoot.bounds, top), cell_m_, most_foliage_cells_across);
    for (const Neighbour& neighbour : neighbours_)
        for (const Clump& clump : neighbour.presence->foliage)
            if (const Vec3f point = clump.position + neighbour.offset; foliage.contains(point))
                foliage.at(point) += clump.amount;
}

Sky Surroundings::shaded_sky_at(const Vec3f& point) {
    Cell& cell = cells_[key_of(glm::floor(point / cell_m_))];
    if (cell.year == year_) return cell.sky;
    // The rays start at the first point that asks, which lies on the plant's side of every wall.
    for (std::size_t ray = 0; ray < sky_points.size() && cell.year < 0; ++ray)
        cell.past_obstacles[ray] = light_past(obstacles_, point, sky_points[ray]);
    cell.year = year_;
    cell.sky.openness = 0;
    cell.sky.bright_side = Vec3f(0);
    for (std::size_t ray = 0; ray < sky_points.size(); ++ray) {
        if (cell.past_obstacles[ray] == 0) continue;
        const Vec3f direction = direction_of(sky_points[ray]);
        const float light = static_cast<float>(sky_share(ray, species_->light.side_light)) * cell.past_obstacles[ray] *
                            through_foliage(point, direction);
        cell.sky.openness += light;
        cell.sky.bright_side += level(direction) * light;
    }
    return cell.sky;
}

float Surroundings::through_foliage(Vec3f point, const Vec3f& direction) const {
    if (!foliage_) return 1;
    const float step_m = foliage_->cell_m();
    float area = 0;
    for (; foliage_->contains(point); point += direction * step_m) area += foliage_->at(point);
    return beer_lambert(area / (step_m * step_m));
}

} // namespace diorama::plant
