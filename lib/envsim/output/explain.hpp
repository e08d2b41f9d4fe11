#pragma once

#include "envsim/search/environment.hpp"

namespace diorama::envsim {

/// Lines of prose: which areas hold the point, why one of them wins, and which boundary is nearest.
[[nodiscard]] std::vector<std::string> explain(const Environment& environment, const Vec3& point);

} // namespace diorama::envsim
