#pragma once

#include "formats/model/read/gltf/gltf_file.hpp"
#include "geometry/scene.hpp"

#include <glm/mat3x2.hpp>

namespace diorama::gltf {

/// How a primitive's UVs reach the texture of its material.
struct UvMapping {
    std::size_t set = 0;
    glm::dmat3x2 transform{1}; ///< It takes (u, v, 1) in glTF's sense to ours, which has v upward.
};

/// The file's materials in their order, under distinct names. Only the base colour and its texture are read, and only
/// `with_textures` any image. One that cannot be found is left out, with a warning.
[[nodiscard]] std::vector<Material> read_materials(File& file, bool with_textures, std::vector<std::string>& warnings);

/// Nothing for a material without a texture.
[[nodiscard]] std::optional<UvMapping> uv_mapping(const JsonView& material);

/// From red, green and blue as light, and alpha.
[[nodiscard]] Color srgb_from_linear(const double* values, bool has_alpha);

} // namespace diorama::gltf
