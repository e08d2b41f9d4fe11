#include "geometry/scene.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace diorama {
namespace {

void transform_mesh(Mesh& mesh, const Transform& transform) {
    const glm::dmat3 linear(transform);
    const glm::dmat3 for_normals = glm::transpose(glm::inverse(linear));
    for (Vec3& position : mesh.positions) position = transformed(transform, position);
    for (Vec3& normal : mesh.normals) normal = unit_or(for_normals * normal, normal);
    if (glm::determinant(linear) >= 0) return;
    // A mirror image would otherwise face inward.
    for (auto* list : {&mesh.triangles, &mesh.normal_triangles, &mesh.uv_triangles})
        for (Triangle& triangle : *list) std::swap(triangle[1], triangle[2]);
}

} // namespace

Transform turn_upright(UpAxis from, UpAxis to) {
    if (from == to) return Transform(1);
    const double sign = from == UpAxis::z ? 1 : -1;
    return {glm::dmat3(Vec3{1, 0, 0}, Vec3{0, 0, -sign}, Vec3{0, sign, 0})};
}

MeshStream stream_of(const SceneMesh& mesh) {
    const Mesh* const whole = std::get_if<Mesh>(&mesh);
    return whole != nullptr ? stream_of(*whole) : std::get<MeshStream>(mesh);
}

MeshStream stream_in_world(const Scene& scene, const Node& node) {
    MeshStream stream = stream_of(scene.meshes.at(node.mesh.value()));
    const Transform transform = turn_upright(scene.up, UpAxis::z) * node.transform;
    if (transform == Transform(1)) return stream;
    stream.piece = [transform, make_piece = stream.piece](std::size_t index) {
        Mesh piece = make_piece(index);
        transform_mesh(piece, transform);
        return piece;
    };
    stream.position = [transform, position = stream.position](std::uint32_t index) {
        return transformed(transform, position(index));
    };
    return stream;
}

} // namespace diorama
