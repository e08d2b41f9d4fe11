#pragma once

#include "base/image.hpp"
#include "formats/model/write/obj_writer.hpp"
#include "plant/skeleton/skeleton.hpp"

namespace diorama::plant {

/// A billboard of two cards.
inline constexpr int fewest_triangles = 4;
/// The smallest budget that the bark of any plant can be held to. Below it a plant is a billboard.
inline constexpr std::size_t fewest_for_bark = 100;

struct ModelOptions {
    bool is_skeleton = false;                  ///< Lines in place of the bark.
    std::optional<std::size_t> most_triangles; ///< For each tree.
    bool has_textures = false;
    bool has_wind_and_shade = false;
    bool is_for_print = false;   ///< No billboard, and no bark that cuts through other bark.
    const Image* leaf = nullptr; ///< In place of the built-in leaves, in `Layout::rgba`.
    std::string card_suffix;     ///< Ends the name of the cards' material, where several models share one MTL.
};

struct Model {
    Scene scene; ///< A node for each tree. Its meshes are streams, which the trees must outlive.
    std::size_t triangles = 0;
    ObjDecimals decimals;      ///< As many as the finest wood needs.
    std::size_t crossings = 0; ///< Pairs of triangles in grown bark for printing that could not be parted.
    bool has_clusters = false; ///< Whether cards show more than one leaf, and so need their own texture.
};

/// The bark and the leaves of the trees, in full or within a budget. A budget drops branches from the bark, and puts
/// clusters of leaves and twigs on cards; the smallest gives a billboard. Throws Error for a budget too small to print.
[[nodiscard]] Model build_model(std::span<const Tree> trees, const ModelOptions& options = {});

} // namespace diorama::plant
