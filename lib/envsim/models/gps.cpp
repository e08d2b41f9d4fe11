#include "envsim/models/gps.hpp"

#include "envsim/search/shadows.hpp"

#include <bitset>

namespace diorama::envsim {
namespace {

constexpr std::size_t most_sky_candidates = 128;

using InView = std::bitset<satellite_limit.most>;

struct SkyQuality {
    double count = 0;
    double snr_db = missing;
    double dop = missing;
};

SkyQuality quality_of(const std::vector<Satellite>& satellites, const InView& in_view) {
    std::vector<Satellite> seen;
    double total_snr_db = 0;
    for (std::size_t i = 0; i < satellites.size(); ++i) {
        if (!in_view[i]) continue;
        seen.push_back(satellites[i]);
        total_snr_db += satellites[i].snr_db;
    }
    const auto count = static_cast<double>(seen.size());
    return seen.empty() ? SkyQuality{} : SkyQuality{count, total_snr_db / count, position_dop(seen)};
}

/// Moves the wall that hides the target to the front, since it will probably hide it from the next pose as well.
bool is_hidden(const BoundaryIndex& boundaries, std::span<std::uint32_t> walls, const Vec3& point, const Vec3& target) {
    for (std::uint32_t& wall : walls) {
        if (!boundaries.face(wall).separation(point, target)) continue;
        std::swap(wall, walls.front());
        return true;
    }
    return false;
}

} // namespace

double position_dop(std::span<const Satellite> satellites) {
    if (satellites.size() < 4) return missing;
    // Eliminating the clock from the normal equations leaves the scatter of the directions about their mean.
    // PDOP squared is the trace of that matrix's inverse.
    Vec3 mean(0);
    for (const Satellite& satellite : satellites) mean += satellite.direction / static_cast<double>(satellites.size());
    Vec3 x(0);
    Vec3 y(0);
    Vec3 z(0);
    for (const Satellite& satellite : satellites) {
        const Vec3 offset = satellite.direction - mean;
        x += offset.x * offset;
        y += offset.y * offset;
        z += offset.z * offset;
    }
    const double determinant = glm::dot(x, glm::cross(y, z));
    constexpr double singular = 1e-12;
    if (determinant < singular) return missing;
    return std::sqrt((glm::cross(y, z).x + glm::cross(z, x).y + glm::cross(x, y).z) / determinant);
}

void add_sky_view(const Radio& radio, const BoundaryIndex& boundaries, std::span<const Pose> poses, Table& table) {
    if (radio.satellites.empty()) return;
    std::vector<InView> in_view(poses.size());
    std::vector<std::uint32_t> walls;
    for (std::size_t i = 0; i < radio.satellites.size(); ++i) {
        const Vec3 to_orbit = radio.satellites[i].direction * orbit_height_m;
        for_each_run(poses, [&](const Run& run) {
            if (!boundaries.tree().gather(run.box, to_orbit, run.single() ? SIZE_MAX : most_sky_candidates, walls))
                return false;
            for (std::size_t row = run.begin; row < run.end; ++row)
                in_view[row][i] = !is_hidden(boundaries, walls, poses[row].position, poses[row].position + to_orbit);
            return true;
        });
    }

    const std::span<double> counts = table.fill(slot::satellites);
    const std::span<double> snr = table.fill(slot::snr_value);
    const std::span<double> dop = table.fill(slot::dop_value);
    SkyQuality sky;
    for (std::size_t row = 0; row < poses.size(); ++row) {
        if (row == 0 || in_view[row] != in_view[row - 1]) sky = quality_of(radio.satellites, in_view[row]);
        if (!poses[row].located()) continue;
        fill_gap(counts[row], sky.count);
        fill_gap(snr[row], sky.snr_db);
        fill_gap(dop[row], sky.dop);
    }
}

void mark_sky_changes(const Radio& radio, const BoundaryIndex& boundaries, const Poses& poses,
                      std::vector<LegMark>& marks) {
    const auto always = [](const Box3&) { return true; };
    for (const Satellite& satellite : radio.satellites)
        mark_shadows(boundaries, poses, {.place = satellite.direction, .is_direction = true}, always, marks);
}

} // namespace diorama::envsim
