#pragma once

#include "geometry/scene.hpp"

namespace diorama::road {

/// The parts that a road can have, each in the material of the same name.
[[nodiscard]] const std::vector<std::string>& part_names();

/// The materials of these parts, with small textures that tile: asphalt with edge lines, the stripes of a kerb, grass,
/// and concrete panels.
[[nodiscard]] std::vector<Material> built_in_materials(const std::vector<std::string>& parts);

} // namespace diorama::road
