#pragma once

#include "wire/model/texture.hpp"

namespace diorama::wire {

enum class Opacity {
    solid,
    cut_out, ///< It has holes where its texture is clear, as a leaf on a card has.
    blended, ///< What lies behind shows through.
};

/// A material with its images decoded.
struct FaceMaterial {
    Color color = colors::white;
    std::shared_ptr<const Texture> texture;
    Opacity opacity = Opacity::solid;
    bool unlit = false;
    float priority = 0; ///< From 0 to 1. Of two faces that lie in each other, that with the higher is seen.
};

/// One for each of `materials`. An image that cannot be decoded is left out, with a warning that names its material.
/// Throws Error past the limit on the size of textures.
[[nodiscard]] std::vector<FaceMaterial> load_materials(std::span<const Material> materials,
                                                       std::vector<std::string>& warnings);

} // namespace diorama::wire
