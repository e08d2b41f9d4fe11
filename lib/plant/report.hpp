#pragma once

#include "formats/json/json_writer.hpp"
#include "plant/garden/garden.hpp"

#include <span>

namespace diorama::plant {

/// The measurements of a plant, in metres from its seed.
struct Size {
    std::size_t segments = 0;
    std::size_t root_segments = 0;
    std::size_t leaves = 0;
    double height = 0;
    double trunk_radius = 0;
    double crown_radius = 0;
    double root_depth = 0;
    double crown_base = 0; ///< Nineteen twentieths of the branches' segments lie higher.
    Vec2 crown_centre{0};  ///< Their mean, as seen from above.
};

[[nodiscard]] Size size_of(const Skeleton& skeleton);

/// Adds the size of one tree. For a stand it adds the sums of the counts, the largest of each length, and `trees`.
void report_size(Json& report, std::span<const Tree> trees);

/// Adds the size, the age, the pruning and the ledger of all the plants together, and the faults of a single one.
void report_growth(Json& report, std::span<const Plant> plants, std::span<const Tree> trees, int years);

/// What went wrong for the plants that a user would not expect.
[[nodiscard]] std::vector<std::string> warnings_about(std::span<const Planting> plantings,
                                                      std::span<const Plant> plants, std::span<const Tree> trees);

} // namespace diorama::plant
