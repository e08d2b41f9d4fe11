#pragma once

#include "formats/json/json_writer.hpp"
#include "plant/garden/faults.hpp"
#include "plant/growth/plant.hpp"

#include <span>

namespace diorama::plant {

/// Adds the counts and the measurements of a plant, in metres.
void report_size(Json& report, const Skeleton& skeleton);

[[nodiscard]] Json ledger_json(const Ledger& ledger);

/// For each fault its kind, and the id, starting point and length of its branch.
[[nodiscard]] Json faults_json(const Skeleton& skeleton, std::span<const Fault> faults);

} // namespace diorama::plant
