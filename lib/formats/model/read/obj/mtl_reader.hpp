#pragma once

#include "formats/model/read/model_options.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// The materials that `parts` use, with their textures, from the MTL files that the `mtllib` statements of the OBJ file
/// `model` name. What cannot be read is left out, with a warning.
[[nodiscard]] std::vector<Material> read_materials(std::span<const std::string> statements, std::span<const Part> parts,
                                                   const ModelLinks& links, const std::string& model,
                                                   std::vector<std::string>& warnings);

} // namespace diorama
