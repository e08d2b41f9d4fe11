#pragma once

#include "plant/growth/plant.hpp"
#include "plant/growth/voxel_grid.hpp"
#include "plant/site/obstacles.hpp"

#include <unordered_map>

namespace diorama::plant {

/// The steps that a ray of skylight moves sideways for each that it falls: the zenith, and eight points of the low sky.
inline constexpr std::array<glm::ivec2, 9> sky_points{
    {{0, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}}};

/// The share of the sky's light that comes from one of the `sky_points`.
[[nodiscard]] inline double sky_share(std::size_t point, double side_light) {
    return point == 0 ? 1 - side_light : side_light / (sky_points.size() - 1);
}

/// The share of the light that passes foliage of this optical depth: the first terms of the law of Beer and Lambert.
[[nodiscard]] inline float beer_lambert(float depth) {
    return 1 / (1 + depth + depth * depth / 2);
}

/// So much leaf area in square metres, or so much crowded soil in cubic metres, near a point.
struct Clump {
    Vec3f position{0};
    float amount = 0;
};

/// What the neighbours of a plant feel of it, in its own frame.
struct ShadeAndRoots {
    std::vector<Clump> foliage;
    std::vector<Clump> roots;
};

/// The cells of `grid` that hold something, each times `scale`.
[[nodiscard]] std::vector<Clump> clumps_of(const VoxelGrid& grid, float scale);

struct Neighbour {
    const ShadeAndRoots* presence = nullptr;
    Vec3f offset{0}; ///< Of its seed.
};

/// What obstacles and neighbours leave of the sky at one place.
struct Sky {
    float openness = 1;   ///< From 0 to 1.
    Vec3f bright_side{0}; ///< Level: the mean direction of the light, times the openness.
};

/// The box within which other plants can shade a plant with these bounds, if the highest of them reaches `top`.
[[nodiscard]] Box<Vec3f> shading_range(const Box<Vec3f>& bounds, float top);

/// The obstacles and the neighbours of one plant, in its own frame. It is used by the shoots on one thread and by the
/// roots on another, and only the shoots call `sky_at`.
class Surroundings {
public:
    Surroundings(const Species& species, Obstacles obstacles);

    /// Call it before each year. The presences must last through that year. `top` is the highest of their foliage.
    void start_year(const Plant& plant, std::vector<Neighbour> neighbours, float top);
    /// Frees what only that year needed.
    void end_year() {
        neighbours_.clear();
        foliage_.reset();
    }

    [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
    [[nodiscard]] std::span<const Neighbour> neighbours() const { return neighbours_; }

    /// The plant's own shade is not in it.
    [[nodiscard]] Sky sky_at(const Vec3f& point) { return is_open_ ? Sky{} : shaded_sky_at(point); }

private:
    /// The sky is worked out once a year for each cell in which it is asked for, and the obstacles' part only once.
    struct Cell {
        Sky sky;
        int year = -1;
        std::array<float, sky_points.size()> past_obstacles{}; ///< The share of the light from each point.
    };

    [[nodiscard]] Sky shaded_sky_at(const Vec3f& point);
    [[nodiscard]] float through_foliage(Vec3f point, const Vec3f& direction) const;

    const Species* species_;
    Obstacles obstacles_;
    float cell_m_;
    std::vector<Neighbour> neighbours_;
    bool is_open_;
    int year_ = 0;
    std::optional<VoxelGrid> foliage_; ///< The neighbours' leaf area in each cell.
    std::unordered_map<std::uint64_t, Cell> cells_;
};

} // namespace diorama::plant
