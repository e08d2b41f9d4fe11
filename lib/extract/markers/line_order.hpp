#pragma once

#include "extract/markers/markers.hpp"
#include "extract/markers/order.hpp"
#include "extract/trace/trace.hpp"

namespace diorama::extract {

/// The markers as they lie along the line drawn under them, any that lie off it put where they add least length.
/// Nothing where the line does not explain them: many lie off it, a guide does, or the goal does not come last.
[[nodiscard]] std::optional<Order> line_order(const Markers& markers, const Trace& trace);

} // namespace diorama::extract
