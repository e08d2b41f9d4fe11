#pragma once

#include "formats/model/read/gltf/gltf_file.hpp"
#include "geometry/scene.hpp"

namespace diorama::gltf {

/// How one node bends its mesh, before any animation.
struct Pose {
    std::vector<double> weights;   ///< Of the morph targets.
    std::vector<Transform> joints; ///< Of a skin, each from the mesh's frame to the node's.
};

/// One of the file's `meshes`, with a part for each primitive. `materials` are the file's.
[[nodiscard]] Mesh read_mesh(File& file, const JsonView& mesh, const Pose& pose, std::span<const Material> materials,
                             bool with_appearance);

/// How many corners the mesh says that it has. Nothing is decoded.
[[nodiscard]] double promised_corners(File& file, const JsonView& mesh);

} // namespace diorama::gltf
