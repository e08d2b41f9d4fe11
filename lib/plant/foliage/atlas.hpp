#pragma once

#include "base/image.hpp"
#include "plant/foliage/cards.hpp"

namespace diorama::plant {

/// The pictures of cards, as square tiles of one texture.
struct Atlas {
    struct Source {
        const Foliage* foliage = nullptr;
        Card card;
    };

    std::vector<Source> tiles; ///< In rows from the bottom left.
    std::uint32_t tiles_across = 1;

    /// Counter-clockwise from the bottom left.
    [[nodiscard]] Vec2 uv_of(std::uint32_t tile, std::uint32_t corner) const;
};

/// Chooses some of the cards to be painted, and gives each card the tile that is most like itself. A card is made
/// smaller where its tile would otherwise show the leaves much larger than they are.
[[nodiscard]] Atlas share_tiles(std::span<Foliage* const> foliages);

/// Paints the twigs, and `leaf` for each leaf. `leaf` is in `Layout::rgba`, and so is the result.
[[nodiscard]] Image paint_atlas(const Atlas& atlas, const Image& leaf);

} // namespace diorama::plant
