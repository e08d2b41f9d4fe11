#include "geometry/scene_objects.hpp"

#include "geometry/faces.hpp"
#include "geometry/position_numbers.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <map>

namespace diorama {
namespace {

void add_objects(const Node& node, const Mesh& mesh, const Transform& to_world, std::vector<SceneObject>& objects) {
    std::map<std::string_view, std::size_t> number_of_name;
    std::vector<std::size_t> object_of_part;
    std::vector<SceneObject> found;
    for (std::size_t part = 0; part <= mesh.parts.size(); ++part) {
        const std::string& name =
            part == 0 || mesh.parts[part - 1].name.empty() ? node.name : mesh.parts[part - 1].name;
        const auto [entry, is_new] = number_of_name.emplace(name, found.size());
        if (is_new) found.push_back({.name = name});
        object_of_part.push_back(entry->second);
    }

    const bool is_mirrored = glm::determinant(glm::dmat3(to_world)) < 0;
    std::vector<PositionNumbers<Vec3>> numbers(found.size());
    for_each_face_triangle(mesh, [&](const FaceTriangle& face) {
        const std::size_t object = object_of_part[face.parts_begun];
        const auto place = [&](std::size_t corner) {
            return transformed(to_world, mesh.positions[face.positions[corner]]);
        };
        const std::array corners{place(0), place(is_mirrored ? 2 : 1), place(is_mirrored ? 1 : 2)};
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) return;
        const auto number = [&](std::size_t corner) { return numbers[object].number_of(corners[corner]); };
        found[object].triangles.push_back({number(0), number(1), number(2)});
    });
    for (std::size_t object = 0; object < found.size(); ++object) {
        found[object].positions = numbers[object].take();
        if (!found[object].triangles.empty()) objects.push_back(std::move(found[object]));
    }
}

} // namespace

std::vector<SceneObject> objects_in_world(const Scene& scene) {
    const Transform to_world =
        turn_upright(scene.up, UpAxis::z) * Transform(glm::dmat3(scene.metres_per_unit.value_or(1)));
    std::vector<SceneObject> objects;
    for (const Node& node : scene.nodes)
        if (node.mesh) add_objects(node, std::get<Mesh>(scene.meshes[*node.mesh]), to_world * node.transform, objects);
    return objects;
}

} // namespace diorama
