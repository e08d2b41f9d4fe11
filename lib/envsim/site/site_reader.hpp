#pragma once

#include "base/io/input.hpp"
#include "envsim/site/site.hpp"

#include <functional>
#include <optional>
#include <span>

namespace diorama::envsim {

/// The decoded text of the scene's file of this name, if there is one. It is called from several threads.
using SiteFiles = std::function<std::optional<Document>(std::string_view name)>;

/// Reads a scene in either of Hakoniwa's dialects. Throws Error, naming the file and the entry, for any fault in it.
[[nodiscard]] Site read_site(const SiteFiles& files, const Rules& rules);

/// Removes all boundaries that have one of these names. Throws Error for a name that none has.
void ignore_boundaries(Site& site, std::span<const std::string> names);

} // namespace diorama::envsim
