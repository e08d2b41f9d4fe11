#include "wire/shading/tile_painter.hpp"

#include "wire/shading/blending.hpp"

namespace diorama::wire {
namespace {

using lanes::Floats, lanes::Ints, lanes::pick, lanes::Words;
using CornerValues = std::array<Floats, 3>;

Floats floats_of(Color color) {
    return __builtin_convertvector((Ints{color.red, color.green, color.blue, color.alpha}), Floats);
}

Floats last_lane(Floats values) {
    return pick<3, 3, 3, 3>(values, values);
}

/// Three values that are linear in space, across a facet. On the screen they are linear only when divided by depth.
class Varying {
public:
    /// The last lane of each corner is 1. `weights` are in proportion to 1 over their depths.
    Varying(const TileFacet& facet, const CornerValues& corners, const glm::vec3& weights)
        : gradient_(facet.gradient({corners[0] * weights[0], corners[1] * weights[1], corners[2] * weights[2]})),
          low_(-lanes::max(lanes::max(-corners[0], -corners[1]), -corners[2])),
          high_(lanes::max(lanes::max(corners[0], corners[1]), corners[2])) {}

    /// The centre of a pixel may lie outside the facet. The values never leave the range of those at the corners.
    [[nodiscard]] Floats at(float column, float row) const {
        const Floats weighted = gradient_.at(column, row);
        return lanes::clamp(weighted / last_lane(weighted), low_, high_);
    }

    /// For four pixels, with the first two values as UVs.
    [[nodiscard]] Texture::Footprints footprints(Floats columns, Floats rows) const {
        const auto weighted = [&](int value) {
            return columns * gradient_.per_column[value] +
                   (rows * gradient_.per_row[value] + gradient_.at_origin[value]);
        };
        const Floats depths = 1 / weighted(3);
        const Floats u = lanes::clamp(weighted(0) * depths, lanes::all(low_[0]), lanes::all(high_[0]));
        const Floats v = lanes::clamp(weighted(1) * depths, lanes::all(low_[1]), lanes::all(high_[1]));
        const Floats steps = (pick<0, 1, 4, 5>(gradient_.per_column, gradient_.per_row) -
                              pick<0, 4, 0, 4>(u, v) * pick<3, 3, 7, 7>(gradient_.per_column, gradient_.per_row)) *
                             depths[0];
        const Floats bounded = lanes::clamp(steps, lanes::all(-4), lanes::all(4));
        return {u, v, {bounded[0], bounded[1]}, {bounded[2], bounded[3]}};
    }

private:
    Gradient gradient_;
    Floats low_;
    Floats high_;
};

/// A card that is seen edge on would take a mipmap so coarse that its clear parts show as a line.
Texture::Footprints shortened(Texture::Footprints footprints) {
    constexpr float most_times_as_long = 8;
    const float across = glm::length(footprints.per_column);
    const float down = glm::length(footprints.per_row);
    const float area =
        std::abs(footprints.per_column.x * footprints.per_row.y - footprints.per_column.y * footprints.per_row.x);
    const float longest = most_times_as_long * area / std::max({across, down, 1e-20F});
    if (across > longest) footprints.per_column *= longest / across;
    if (down > longest) footprints.per_row *= longest / down;
    return footprints;
}

/// Pixels at which a facet is in front, kept until there are enough to look up its texture four at a time.
struct Batch {
    static constexpr std::size_t most = 32;

    std::array<Tile::Pixel*, most> pixels;
    std::array<Ints, most> wins;
    std::array<Floats, most> nearness;
    std::array<float, most + lanes::count> columns{};
    std::array<float, most + lanes::count> rows{};
    std::size_t count = 0;
};

/// Draws one facet.
class FacetPainter {
public:
    /// Only a blended facet needs `layers`.
    FacetPainter(Tile& tile, BlendLayers* layers, const TileFacet& facet, const Screen& screen, std::uint32_t number)
        : layers_(layers), screen_(screen), surface_(screen.subject().surface), facet_(facet),
          pixels_(tile.at(facet.first_pixel())), number_(number), triangle_(screen.triangle_of(number)),
          material_(surface_.material_of(triangle_)) {}

    void paint(const Facet& corners, const Lighting& lighting) const {
        const glm::vec3 weights =
            screen_.camera().orthographic ? Vec3(1) : Vec3(corners[0].z, corners[1].z, corners[2].z);
        const Varying color(facet_, cut(lit_colors(lighting)), weights);
        if (material_.opacity == Opacity::solid && !material_.texture) return paint_plain(color);
        const Varying uv_and_alpha(facet_, cut(uvs_and_alphas()), weights);
        switch (material_.opacity) {
        case Opacity::solid: return paint_each<Opacity::solid>(color, uv_and_alpha);
        case Opacity::cut_out: return paint_each<Opacity::cut_out>(color, uv_and_alpha);
        case Opacity::blended: return paint_each<Opacity::blended>(color, uv_and_alpha);
        }
    }

private:
    /// Red, green and blue, from 0 to 1.
    [[nodiscard]] CornerValues lit_colors(const Lighting& lighting) const {
        const Floats base = floats_of(material_.color) * (1.0F / 255);
        CornerValues corners{};
        for (std::size_t at = 0; at < 3; ++at) {
            const PackedNormal& normal = surface_.faces[triangle_].normals[at];
            corners[at] = material_.unlit ? base : base * lighting.brightness(normal, facet_.shows_front() ? 1 : -1);
            if (!surface_.colors.empty()) corners[at] *= floats_of(surface_.colors[triangle_][at]) * (1.0F / 255);
            corners[at][3] = 1;
        }
        return corners;
    }

    [[nodiscard]] CornerValues uvs_and_alphas() const {
        CornerValues corners{};
        for (std::size_t at = 0; at < 3; ++at) {
            const glm::vec2 uv = surface_.uvs.empty() ? glm::vec2(0) : surface_.uvs[triangle_][at];
            const int alpha =
                material_.color.alpha * (surface_.colors.empty() ? 255 : surface_.colors[triangle_][at].alpha);
            corners[at] = Floats{uv.x, uv.y, static_cast<float>(alpha) / (255 * 255), 1};
        }
        return corners;
    }

    /// From the corners of the triangle to those of the facet, which may be only a part of it.
    [[nodiscard]] CornerValues cut(const CornerValues& whole) const {
        if (number_ == triangle_) return whole;
        CornerValues corners{};
        for (std::size_t at = 0; at < 3; ++at) {
            const glm::vec3 shares = screen_.shares_of(number_)[at];
            corners[at] = whole[0] + (whole[1] - whole[0]) * shares[1] + (whole[2] - whole[0]) * shares[2];
        }
        return corners;
    }

    /// Without branches, which the few pixels of a small facet would defeat.
    void paint_plain(const Varying& color) const {
        facet_.for_each_pixel([&](int column, int row, Ints is_inside, Floats nearness) {
            Tile::Pixel& pixel = pixels_[row * Tile::side + column];
            const Ints wins = is_inside & (nearness > pixel.nearness);
            pixel.nearness = wins ? nearness : pixel.nearness;
            pixel.colors =
                wins ? lanes::to_bytes(color.at(static_cast<float>(column), static_cast<float>(row)) * 255 + 0.5F)
                     : pixel.colors;
        });
    }

    /// For a cut-out, the share of the pixel that it must fill to cover each sample. They differ from facet to facet:
    /// else the leaves of a distant tree would all cover the same samples, and never add up.
    [[nodiscard]] Floats alpha_thresholds() const {
        const Words turns = Words{0, 1U << 30, 2U << 30, 3U << 30} + triangle_ * 0x9E3779B9U;
        return (__builtin_convertvector(std::bit_cast<Ints>(turns >> 24), Floats) + 0.5F) / 256;
    }

    template <Opacity opacity>
    void paint_each(const Varying& color, const Varying& uv_and_alpha) const {
        Batch batch;
        facet_.for_each_pixel([&](int column, int row, Ints is_inside, Floats nearness) {
            const std::size_t at = batch.count;
            batch.pixels[at] = &pixels_[row * Tile::side + column];
            batch.wins[at] = is_inside & (nearness > batch.pixels[at]->nearness);
            batch.nearness[at] = nearness;
            batch.columns[at] = static_cast<float>(column);
            batch.rows[at] = static_cast<float>(row);
            batch.count += lanes::any(batch.wins[at]) ? 1 : 0;
            if (batch.count == Batch::most) paint_batch<opacity>(batch, color, uv_and_alpha);
        });
        paint_batch<opacity>(batch, color, uv_and_alpha);
    }

    /// Leaves the batch empty.
    template <Opacity opacity>
    void paint_batch(Batch& batch, const Varying& color, const Varying& uv_and_alpha) const {
        std::array<Texture::Samples, Batch::most / lanes::count> samples;
        for (std::size_t at = 0; at < batch.count && material_.texture; at += lanes::count) {
            const Texture::Footprints footprints =
                uv_and_alpha.footprints(lanes::load<Floats>(&batch.columns[at]), lanes::load<Floats>(&batch.rows[at]));
            samples[at / lanes::count] =
                material_.texture->sample(opacity == Opacity::cut_out ? shortened(footprints) : footprints);
        }
        const Floats thresholds = alpha_thresholds();
        const bool has_texture = material_.texture != nullptr;
        for (std::size_t at = 0, count = std::exchange(batch.count, 0); at < count; ++at) {
            Tile::Pixel& pixel = *batch.pixels[at];
            Ints wins = batch.wins[at];
            const Texture::Samples& four = samples[at / lanes::count];
            const Floats texel = has_texture ? four.color(at % lanes::count) : lanes::all(255);
            Floats ink = texel * color.at(batch.columns[at], batch.rows[at]);
            if constexpr (opacity == Opacity::blended) {
                const float alpha = uv_and_alpha.at(batch.columns[at], batch.rows[at])[2];
                layers_->add(pixel, wins ? batch.nearness[at] : lanes::all(0), lanes::to_bytes(ink * alpha + 0.5F)[0]);
                continue;
            }
            if constexpr (opacity == Opacity::cut_out) {
                // Where the texture is enlarged, its edge still takes one pixel.
                const float alpha = texel[3] / 255;
                wins &= (alpha - 0.5F) / std::clamp(four.texels, 1e-3F, 1.0F) + 0.5F > thresholds;
                ink = lanes::clamp(ink / alpha, lanes::all(0), lanes::all(255));
            }
            pixel.nearness = wins ? batch.nearness[at] : pixel.nearness;
            pixel.colors = wins ? lanes::to_bytes(ink + 0.5F) | 0xFF000000 : pixel.colors;
        }
    }

    BlendLayers* layers_;
    const Screen& screen_;
    const Surface& surface_;
    const TileFacet& facet_;
    Tile::Pixel* pixels_;
    std::uint32_t number_;
    std::uint32_t triangle_;
    const FaceMaterial& material_;
};

/// The part of a tile from `low` up to but not `high`.
struct TilePart {
    glm::ivec2 low;
    glm::ivec2 high;
};

void paint_part(Tile& tile, TilePart part, BlendLayers* layers, const Screen& screen, const Lighting& lighting,
                std::span<const std::uint32_t> facets) {
    lanes::for_this_processor([&] {
        for (const std::uint32_t number : facets) {
            const Facet corners = screen.facet(number);
            const Surface& surface = screen.subject().surface;
            const float priority = surface.material_of(screen.triangle_of(number)).priority;
            const TileFacet facet(corners, part.low, part.high, priority, screen.tolerance());
            if (!facet.is_empty()) FacetPainter(tile, layers, facet, screen, number).paint(corners, lighting);
        }
    });
}

/// Goes by halves of the part where its layers would take too much memory.
void blend_part(Tile& tile, TilePart part, const Screen& screen, const Lighting& lighting,
                std::span<const std::uint32_t> facets) {
    std::size_t most_layers = 0;
    for (const std::uint32_t number : facets) {
        const Box3 box = bounds_of(screen.facet(number));
        const glm::ivec2 size = glm::min(glm::ivec2(box.high) + 1, part.high) - glm::max(glm::ivec2(box.low), part.low);
        most_layers += static_cast<std::size_t>(std::max(size.x, 0) * std::max(size.y, 0));
    }
    const glm::ivec2 size = part.high - part.low;
    if (constexpr std::size_t layers_at_once = 1 << 20; most_layers > layers_at_once && size != glm::ivec2(1)) {
        const int axis = size.y >= size.x ? 1 : 0;
        std::array halves{part, part};
        halves[0].high[axis] = halves[1].low[axis] = part.low[axis] + size[axis] / 2;
        for (const TilePart half : halves) blend_part(tile, half, screen, lighting, facets);
        return;
    }
    BlendLayers layers(tile, most_layers);
    paint_part(tile, part, &layers, screen, lighting, facets);
    layers.blend();
}

} // namespace

void paint_facets(Tile& tile, const Screen& screen, const Lighting& lighting, std::span<const std::uint32_t> facets) {
    paint_part(tile, {tile.low(), tile.high()}, nullptr, screen, lighting, facets);
}

void paint_blended_facets(Tile& tile, const Screen& screen, const Lighting& lighting,
                          std::span<const std::uint32_t> facets) {
    if (!facets.empty()) blend_part(tile, {tile.low(), tile.high()}, screen, lighting, facets);
}

void paint_dot(Tile& tile, const Vec3& centre, double diameter_px, Color color) {
    const double radius = diameter_px / 2;
    const glm::ivec2 first = glm::max(glm::ivec2(Vec2(centre) - radius), tile.low());
    const glm::ivec2 end = glm::min(glm::ivec2(Vec2(centre) + radius) + 1, tile.high());
    const Floats nearness = lanes::all(static_cast<float>(centre.z));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            Tile::Pixel& pixel = *tile.at({x, y});
            const Floats right = TileFacet::sample_x + static_cast<float>(x - centre.x);
            const Floats down = TileFacet::sample_y + static_cast<float>(y - centre.y);
            const Ints wins =
                (right * right + down * down <= static_cast<float>(radius * radius)) & (nearness > pixel.nearness);
            pixel.nearness = wins ? nearness : pixel.nearness;
            pixel.colors = wins ? Words{} + std::bit_cast<std::uint32_t>(color) : pixel.colors;
        }
    }
}

} // namespace diorama::wire
