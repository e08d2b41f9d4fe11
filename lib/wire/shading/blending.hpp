#pragma once

#include "wire/shading/tile.hpp"

namespace diorama::wire {

/// What blended facets leave in the pixels of a tile. It is kept until all have been drawn, so that each sample can
/// blend its own layers from the back, even where facets cut through each other.
class BlendLayers {
public:
    /// No more than `most` layers will be added.
    BlendLayers(Tile& tile, std::size_t most);

    /// `nearness` is 0 at the samples that the layer does not cover. `ink` is a Color, multiplied by its alpha.
    /// It is quickest if near layers come first. Of equally near ones, the first is in front.
    void add(const Tile::Pixel& pixel, lanes::Floats nearness, std::uint32_t ink) {
        std::uint32_t& last = last_[static_cast<std::size_t>(&pixel - pixels_)];
        layers_.push_back({nearness, ink, std::exchange(last, static_cast<std::uint32_t>(layers_.size()))});
    }

    /// Lays them over what the tile has.
    void blend() const;

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Layer {
        lanes::Floats nearness;
        std::uint32_t ink;
        std::uint32_t previous; ///< In the same pixel.
    };

    [[nodiscard]] std::optional<lanes::Words> blend_if_in_order(std::uint32_t last, lanes::Words colors) const;
    [[nodiscard]] lanes::Words sort_and_blend(std::uint32_t last, lanes::Words colors) const;

    Tile::Pixel* pixels_;
    std::vector<Layer> layers_;
    std::vector<std::uint32_t> last_; ///< For each pixel.
};

} // namespace diorama::wire
