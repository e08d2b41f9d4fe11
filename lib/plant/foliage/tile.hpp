#pragma once

#include "base/image.hpp"
#include "plant/foliage/cards.hpp"

namespace diorama::plant {

/// The picture of one leaf, made small enough to be stamped many times.
class LeafStamp {
public:
    /// From an image in `Layout::rgba`, with the stalk at the bottom.
    explicit LeafStamp(const Image& leaf);

    /// `place` is from 0 up to 1, with y up.
    [[nodiscard]] Color at(glm::vec2 place) const {
        const glm::uvec2 pixel(place * float{side});
        return pixels_[pixel.x + side * pixel.y];
    }
    /// The leaf's mean colour, with no alpha.
    [[nodiscard]] const Color& clear_color() const { return clear_color_; }

private:
    static constexpr std::uint32_t side = 64;

    std::vector<Color> pixels_;
    Color clear_color_;
};

/// What a card shows, as a square of `side` pixels, in rows from the bottom.
[[nodiscard]] std::vector<Color> paint_tile(const Foliage& foliage, const Card& card, const LeafStamp& stamp, int side);

} // namespace diorama::plant
