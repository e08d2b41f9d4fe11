#include "envsim/output/site_model.hpp"

namespace diorama::envsim {
namespace {

std::uint32_t next_index(const Mesh& mesh) {
    return static_cast<std::uint32_t>(mesh.positions.size());
}

Mesh area_edges(const std::vector<Box3>& boxes) {
    Mesh mesh{.parts = {part_named("areas")}};
    for (const Box3& box : boxes) {
        // Each bit of a corner's number chooses the low or the high end of one axis.
        const std::uint32_t first = next_index(mesh);
        for (std::uint32_t corner = 0; corner < 8; ++corner) {
            const auto end = [&](int axis) { return (corner >> axis & 1U) != 0 ? box.high[axis] : box.low[axis]; };
            mesh.positions.emplace_back(end(0), end(1), end(2));
            for (const std::uint32_t bit : {1U, 2U, 4U})
                if ((corner & bit) != 0) mesh.lines.push_back({first + corner - bit, first + corner});
        }
    }
    return mesh;
}

Mesh boundary_faces(const Boundaries& boundaries) {
    Mesh mesh{.parts = {part_named("boundaries")}};
    for (const Face& face : boundaries.faces) {
        const std::uint32_t first = next_index(mesh);
        for (const Vec3& corner : face.corners())
            mesh.positions.emplace_back(Vec2(corner), std::max(corner.z, boundaries.lowest_m));
        for (std::uint32_t last = first + 2; last < next_index(mesh); ++last)
            mesh.triangles.push_back({first, last - 1, last});
    }
    return mesh;
}

Mesh transmitter_crosses(const std::vector<Transmitter>& transmitters) {
    constexpr double arm_m = 1;
    Mesh mesh{.parts = {part_named("transmitters")}};
    for (const Transmitter& transmitter : transmitters) {
        for (const Vec3& arm : {Vec3(arm_m, 0, 0), Vec3(0, arm_m, 0), Vec3(0, 0, arm_m)}) {
            mesh.lines.push_back({next_index(mesh), next_index(mesh) + 1});
            mesh.positions.insert(mesh.positions.end(), {transmitter.position - arm, transmitter.position + arm});
        }
    }
    return mesh;
}

Mesh track_lines(std::span<const Vec3> track) {
    Mesh mesh{.parts = {part_named("track")}, .positions = {track.begin(), track.end()}};
    for (std::uint32_t i = 1; i < track.size(); ++i) mesh.lines.push_back({i - 1, i});
    return mesh;
}

} // namespace

std::vector<Mesh> site_meshes(const Site& site, std::span<const Vec3> track) {
    std::vector<Mesh> meshes;
    meshes.push_back(area_edges(site.areas.boxes));
    meshes.push_back(boundary_faces(site.boundaries));
    meshes.push_back(transmitter_crosses(site.radio.transmitters));
    meshes.push_back(track_lines(track));
    std::erase_if(meshes, [](const Mesh& mesh) { return mesh.lines.empty() && mesh.triangles.empty(); });
    return meshes;
}

} // namespace diorama::envsim
