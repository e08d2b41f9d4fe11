#pragma once

#include "base/io/sink.hpp"
#include "geometry/mesh.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

/// One line for each segment, between vertices that are in the order of the table's rows.
[[nodiscard]] Mesh skeleton_lines(const Skeleton& skeleton);

/// CSV: `id,parent,x,y,z,radius,organ,order,born`, parents first. The seed has the parent -1.
/// A stand has a last column `tree`, and the ids of each tree start above those of the one before.
void write_table(const Sink& sink, std::span<const Tree> trees);

} // namespace diorama::plant
