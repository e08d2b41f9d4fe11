#pragma once

#include "formats/model/read/mesh_building.hpp"
#include "wire/model/shapes.hpp"
#include "wire/visibility/linework.hpp"

namespace diorama::wire::testing {

inline constexpr Size size{400, 400};

/// Down the z axis, at ten pixels to a unit.
inline const Camera front{.eye = {0, 0, 100}, .half_height = 20, .orthographic = true};

inline Scene scene_of(Mesh mesh, UpAxis up = UpAxis::y) {
    Scene scene{.up = up};
    scene.add({}, std::move(mesh));
    return scene;
}

inline Scene shape(Shape kind) {
    return make_shape(kind, UpAxis::y);
}

inline Scene line(const Vec3& from, const Vec3& to) {
    return scene_of({.positions = {from, to}, .lines = {{0, 1}}});
}

/// Adds a face with corners of its own.
inline void add_polygon(Mesh& mesh, const std::vector<Vec3>& corners) {
    std::vector<std::uint32_t> face;
    for (const Vec3& corner : corners) {
        face.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
        mesh.positions.push_back(corner);
    }
    add_face(mesh, face);
}

inline Scene polygon(const std::vector<Vec3>& corners) {
    Mesh mesh;
    add_polygon(mesh, corners);
    return scene_of(mesh);
}

inline Subject subject_of(const std::vector<Scene>& scenes, const SubjectOptions& options = {.faces_hide = true}) {
    SubjectBuilder builder(options);
    for (const Scene& scene : scenes) builder.add(scene);
    return builder.finish();
}

inline double length_of(const std::vector<Stroke>& strokes) {
    double length = 0;
    for (const Stroke& stroke : strokes) length += glm::distance(stroke.from, stroke.to);
    return length;
}

} // namespace diorama::wire::testing
