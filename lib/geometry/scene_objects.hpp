#pragma once

#include "geometry/scene.hpp"

namespace diorama {

/// The faces of one object, in the world frame: Z up, and in metres where the file says what its unit is.
struct SceneObject {
    std::string name;                ///< Of its parts, or else of its node. It may be empty, or another object's too.
    std::vector<Vec3> positions;     ///< Distinct, and all in use.
    std::vector<Triangle> triangles; ///< At least one. None has a vertex twice.
};

/// The objects of a scene that a reader made, in the file's order: in each node, one for each name that its parts have.
/// Polygons become triangles. Lines and points are left out.
[[nodiscard]] std::vector<SceneObject> objects_in_world(const Scene& scene);

} // namespace diorama
