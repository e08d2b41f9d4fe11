#pragma once

#include "base/io/input.hpp"

#include <filesystem>
#include <functional>
#include <optional>

namespace diorama {

/// The files that a model names: buffers, materials and textures. Only regular files in the model's own folder, or
/// below it, can be read, so a model from a stranger cannot bring other files into a result, or reach the network.
struct ModelLinks {
    std::optional<std::filesystem::path> folder;        ///< None for a model from a pipe.
    std::function<void(const std::string&)> on_looking; ///< Told the path of each file, whether or not it is there.

    /// `link` is relative to the folder. Throws Error, naming the link, for a file that is absent or out of bounds.
    [[nodiscard]] Document read(const std::filesystem::path& link) const;
};

struct ModelOptions {
    /// Whether to read materials, textures, colours, normals and UVs. Without it, a part has only its material's name.
    bool appearance = false;
    ModelLinks links;
};

} // namespace diorama
