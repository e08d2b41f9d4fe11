#pragma once

#include "plant/garden/garden.hpp"
#include "plant/site/stand_file.hpp"
#include "plant/skeleton/from_plant.hpp"

namespace diorama::plant {

using SpeciesFinder = std::function<Species(const std::string& name)>;

/// A planting for each row, which takes from `usual` what the row leaves out; its seed is then the usual one plus the
/// number of rows before it. A tree whose row gives its age is sown so many years before the last is grown.
/// `species_named` is called once for each name.
[[nodiscard]] std::vector<Planting> plant_stand(const StandFile& stand, const Planting& usual,
                                                const SpeciesFinder& species_named);

/// Raises each planting by the height of `ground` at its place. Throws Error where there is no ground.
void set_on_ground(std::span<Planting> plantings, const Obstacles& ground);

/// The plants where they stand. They are in the order of their plantings.
[[nodiscard]] std::vector<Tree> trees_of(std::span<const Planting> plantings, std::span<const Plant> plants,
                                         const Parts& parts);

} // namespace diorama::plant
