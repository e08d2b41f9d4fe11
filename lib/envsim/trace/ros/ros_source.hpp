#pragma once

#include "envsim/trace/pose_source.hpp"
#include "envsim/trace/ros/bag.hpp"

namespace diorama::envsim {

/// One topic of a recording, whose parts are `bags`. Without `options.topic` it is the autopilot's own estimate, or
/// else the only topic that can be the flight. Throws Error, listing the topics, where there are several.
[[nodiscard]] SourcePointer open_ros(std::vector<std::unique_ptr<Bag>> bags, TraceFormat format,
                                     const TraceOptions& options);

} // namespace diorama::envsim
