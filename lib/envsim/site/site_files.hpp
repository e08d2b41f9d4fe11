#pragma once

#include "base/io/input.hpp"
#include "envsim/site/site.hpp"

#include <functional>
#include <span>

namespace diorama::envsim {

/// The folder of a scene.
struct SiteFiles {
    /// The decoded text of the file of this name, if there is one. It is called from several threads.
    std::function<std::optional<Document>(std::string_view name)> text;
    std::vector<std::string> names; ///< Of all its files, sorted.
};

/// Those that are called `obstacles`, with the extension of a model or of GeoJSON.
[[nodiscard]] std::vector<std::string> obstacle_files(std::span<const std::string> names);

/// Adds a caveat for each file that is not read, though its name suggests a part that the scene lacks.
void note_unread_files(std::span<const std::string> names, Caveats& caveats);

} // namespace diorama::envsim
