#pragma once

#include "base/io/sink.hpp"
#include "geometry/scene.hpp"

namespace diorama {

/// The name of the file that holds the texture of `material`, beside an MTL file whose name without extension is
/// `stem`.
[[nodiscard]] std::string texture_file_name(std::string_view stem, const Material& material);

/// Writes the materials of an OBJ. The caller writes the textures, under their `texture_file_name`.
void write_mtl(const Sink& sink, std::span<const Material> materials, std::string_view stem);

} // namespace diorama
