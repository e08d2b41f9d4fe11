#pragma once

#include "envsim/site/site_files.hpp"

namespace diorama::envsim {

/// Reads the areas, boundaries and radio of a scene, in either of Hakoniwa's dialects. Obstacles are added afterwards.
/// Throws Error, naming the file and the entry, for any fault in it.
[[nodiscard]] Site read_site(const SiteFiles& files, const Rules& rules);

} // namespace diorama::envsim
