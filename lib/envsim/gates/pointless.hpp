#pragma once

#include "envsim/gates/condition.hpp"
#include "envsim/search/environment.hpp"

namespace diorama::envsim {

/// Throws Error for a gate that no flight could fail: on air that the scene nowhere sets, on an area that wins nowhere,
/// or on a distance below 0. `has_gusts` says that there is wind besides the scene's.
void refuse_pointless_gate(const Test& test, const Environment& environment, bool has_gusts);

} // namespace diorama::envsim
