#include "plant/foliage/atlas.hpp"

#include "base/maths.hpp"
#include "base/parallel.hpp"
#include "plant/foliage/tile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace diorama::plant {
namespace {

constexpr int atlas_px = 1024;
constexpr std::size_t most_billboards_across = 4;
/// A tile is stretched, and its leaves with it, by at most this much.
constexpr float most_stretch = 1.3F;

/// Cards are compared by how well their leaves cover each cell of a coarse grid, and by the logarithms of their sides.
constexpr std::size_t cells_across = 5;
constexpr float size_weight = 3;
using Pattern = std::array<float, 32>;

Pattern pattern_of(const Foliage& foliage, const Card& card) {
    constexpr float leaf_fill = 0.6F;
    constexpr float cells = cells_across;
    const float per_area = 2 * leaf_fill * cells * cells / (card.size.x * card.size.y);
    const Vec3f front = card.front();
    Pattern pattern{};
    for (const std::uint32_t index : foliage.clusters[card.cluster]) {
        const Leaf& leaf = foliage.skeleton->leaves[index];
        const glm::uvec2 cell = glm::clamp(card.place_of(leaf.middle()) * cells, 0.F, cells - 1);
        pattern[cell.x + cells_across * cell.y] +=
            std::abs(glm::dot(glm::cross(leaf.across, leaf.along), front)) * per_area;
    }
    for (float& depth : pattern) depth /= 1 + depth;
    pattern[cells_across * cells_across] = size_weight * static_cast<float>(maths::log(card.size.x));
    pattern[cells_across * cells_across + 1] = size_weight * static_cast<float>(maths::log(card.size.y));
    return pattern;
}

Pattern mirrored(Pattern pattern) {
    for (std::size_t row = 0; row < cells_across; ++row)
        std::ranges::reverse(std::span(pattern).subspan(row * cells_across, cells_across));
    return pattern;
}

/// The index of the most alike. The sums run side by side, which lets the compiler use vectors.
std::size_t nearest(const Pattern& pattern, std::span<const Pattern> others) {
    constexpr std::size_t lanes = 4;
    std::size_t best = 0;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t other = 0; other < others.size(); ++other) {
        std::array<float, lanes> sums{};
        for (std::size_t at = 0; at < pattern.size(); at += lanes)
            for (std::size_t lane = 0; lane < lanes; ++lane)
                sums[lane] +=
                    (pattern[at + lane] - others[other][at + lane]) * (pattern[at + lane] - others[other][at + lane]);
        const float difference = (sums[0] + sums[1]) + (sums[2] + sums[3]);
        if (difference >= least) continue;
        best = other;
        least = difference;
    }
    return best;
}

/// An even sample over the cards' area, from the smallest to the largest: large cards are seen the most.
std::vector<Atlas::Source> sample_cards(std::span<Foliage* const> foliages, std::size_t count) {
    std::vector<std::pair<const Foliage*, const Card*>> all;
    for (const Foliage* foliage : foliages)
        for (const Card& card : foliage->cards) all.emplace_back(foliage, &card);
    const auto area_of = [](const auto& entry) { return double{entry.second->size.x} * entry.second->size.y; };
    std::ranges::stable_sort(all, {}, area_of);
    double total = 0;
    for (const auto& entry : all) total += area_of(entry);
    std::vector<Atlas::Source> sample;
    double passed = 0;
    for (std::size_t index = 0; index < all.size() && sample.size() < count; ++index) {
        passed += area_of(all[index]);
        const bool is_due = passed * static_cast<double>(count) >= total * (static_cast<double>(sample.size()) + 0.5);
        if (is_due || all.size() - index <= count - sample.size())
            sample.push_back({all[index].first, *all[index].second});
    }
    return sample;
}

/// Many cards are seen from near by, and need a few sharp pictures. Few cards are seen from afar, where it matters more
/// that each has its own shape.
std::size_t tiles_across_for(const Foliage& foliage) {
    const std::size_t cards = foliage.cards.size();
    return cards <= 400 ? 20 : cards <= 2500 ? 14 : 8;
}

int tile_px(const Atlas& atlas) {
    return atlas_px / static_cast<int>(atlas.tiles_across);
}

} // namespace

Vec2 Atlas::uv_of(std::uint32_t tile, std::uint32_t corner) const {
    const glm::uvec2 place{tile % tiles_across + (corner == 1 || corner == 2 ? 1 : 0),
                           tile / tiles_across + corner / 2};
    return Vec2(place) * (static_cast<double>(tile_px(*this)) / atlas_px);
}

Atlas share_tiles(std::span<Foliage* const> foliages) {
    const bool are_billboards = foliages.front()->is_billboard;
    const std::size_t most_across = are_billboards ? most_billboards_across : tiles_across_for(*foliages.front());
    Atlas atlas{sample_cards(foliages, most_across * most_across)};
    while (std::size_t{atlas.tiles_across} * atlas.tiles_across < atlas.tiles.size()) ++atlas.tiles_across;

    std::vector<Pattern> patterns;
    for (const auto& [foliage, card] : atlas.tiles) {
        patterns.push_back(pattern_of(*foliage, card));
        patterns.push_back(mirrored(patterns.back()));
    }
    constexpr std::size_t cards_worth_a_thread = 512;
    for (Foliage* foliage : foliages) {
        parallel_for(foliage->cards.size(), cards_worth_a_thread, [&](std::size_t begin, std::size_t end) {
            for (Card& card : std::span(foliage->cards).subspan(begin, end - begin)) {
                const auto is_painted = [&](const Atlas::Source& tile) {
                    return tile.foliage == foliage && tile.card.cluster == card.cluster &&
                           tile.card.right == card.right;
                };
                const auto own =
                    static_cast<std::size_t>(std::ranges::find_if(atlas.tiles, is_painted) - atlas.tiles.begin());
                const std::size_t best =
                    own < atlas.tiles.size() ? 2 * own : nearest(pattern_of(*foliage, card), patterns);
                card.tile = static_cast<std::uint32_t>(best / 2);
                card.is_mirrored = best % 2 == 1;
                if (!are_billboards) card.size = glm::min(card.size, atlas.tiles[card.tile].card.size * most_stretch);
            }
        });
    }
    return atlas;
}

Image paint_atlas(const Atlas& atlas, const Image& leaf) {
    const int side = tile_px(atlas);
    const LeafStamp stamp(leaf);
    Image image = Image::filled(atlas_px, atlas_px, Layout::rgba);
    // Clear pixels have the colour of the leaves, or filtering would give each a dark edge.
    for (std::size_t at = 0; at < image.bytes.size(); at += sizeof(Color))
        std::memcpy(&image.bytes[at], &stamp.clear_color(), sizeof(Color));
    parallel_for(atlas.tiles.size(), 1, [&](std::size_t tile, std::size_t) {
        const std::vector<Color> pixels = paint_tile(*atlas.tiles[tile].foliage, atlas.tiles[tile].card, stamp, side);
        const int left = static_cast<int>(tile % atlas.tiles_across) * side;
        const int bottom = atlas_px - 1 - static_cast<int>(tile / atlas.tiles_across) * side;
        const auto row_px = static_cast<std::size_t>(side);
        for (int y = 0; y < side; ++y)
            std::memcpy(image.row(bottom - y) + sizeof(Color) * static_cast<std::size_t>(left),
                        &pixels[static_cast<std::size_t>(y) * row_px], sizeof(Color) * row_px);
    });
    return image;
}

} // namespace diorama::plant
