#include "wire/model.hpp"

namespace diorama::wire {

Model flatten(const Scene& scene) {
    Model model{.up = scene.up};
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        const Mesh& mesh = std::get<Mesh>(scene.meshes[*node.mesh]);
        const auto first = static_cast<std::uint32_t>(model.positions.size());
        for (const Vec3& position : mesh.positions) model.positions.emplace_back(transformed(node.transform, position));
        const auto add = [&](std::span<const std::uint32_t> corners) {
            for (const std::uint32_t corner : corners) model.corners.push_back(first + corner);
            model.end_face();
        };
        std::ranges::for_each(mesh.triangles, add);
        for (std::size_t polygon = 0; polygon < mesh.polygons.size(); ++polygon) add(mesh.polygons[polygon]);
        std::ranges::for_each(mesh.lines, add);
        for (const std::uint32_t point : mesh.points) model.points.push_back(first + point);
    }
    return model;
}

std::vector<Triangle> triangulate(const Model& model) {
    std::vector<Triangle> triangles;
    const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a != b && b != c && c != a) triangles.push_back({a, b, c});
    };
    std::vector<Vec3> corners;
    std::vector<Triangle> cover;
    for (std::size_t index = 0; index < model.face_ends.size(); ++index) {
        const std::span<const std::uint32_t> face = model.face(index);
        if (face.size() == 3) {
            add(face[0], face[1], face[2]);
            continue;
        }
        corners.clear();
        for (const std::uint32_t corner : face) corners.emplace_back(model.positions[corner]);
        triangulate_face(corners, cover);
        for (const auto& [a, b, c] : cover) add(face[a], face[b], face[c]);
    }
    return triangles;
}

} // namespace diorama::wire
