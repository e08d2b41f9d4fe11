#pragma once

#include "base/image.hpp"
#include "draw/lanes.hpp"
#include "wire/camera/screen.hpp"

namespace diorama::wire {

/// A value that is linear on the screen, for four things at once. Places count from a pixel that the user chooses,
/// near where they are needed, so that single precision is enough.
struct Gradient {
    lanes::Floats at_origin;
    lanes::Floats per_column;
    lanes::Floats per_row;

    [[nodiscard]] lanes::Floats at(float x, float y) const { return per_column * x + (per_row * y + at_origin); }
};

/// A facet made ready for a tile: which samples it covers, and how near it is there.
class TileFacet {
public:
    /// It covers nothing outside the pixels from `low` up to but not `high`. Of facets that lie in each other,
    /// the one that faces the eye is seen, and then that of higher `priority`: the rest are set back by the screen's
    /// `tolerance`, or up to twice that.
    TileFacet(const Facet& facet, glm::ivec2 low, glm::ivec2 high, double priority, double tolerance);

    [[nodiscard]] bool is_empty() const { return size_.x <= 0 || size_.y <= 0; }
    /// Whether its corners run counter-clockwise as the eye sees them.
    [[nodiscard]] bool shows_front() const { return shows_front_; }
    /// The top left pixel of those that it may cover. Rows and columns count from it.
    [[nodiscard]] glm::ivec2 first_pixel() const { return first_pixel_; }

    /// What has these values at the corners, for the centres of the pixels.
    [[nodiscard]] Gradient gradient(const std::array<lanes::Floats, 3>& corners) const {
        const lanes::Floats second = corners[1] - corners[0];
        const lanes::Floats third = corners[2] - corners[0];
        const auto mix = [&](int term) { return second * weights_[0][term] + third * weights_[1][term]; };
        return {corners[0] + mix(2), mix(0), mix(1)};
    }

    /// Calls `visit(column, row, is_inside, nearness)` with the samples of each pixel that it may cover.
    template <class Visit>
    void for_each_pixel(const Visit& visit) const {
        using lanes::Floats;
        constexpr int narrow = 8;
        for (int row = 0; row < size_.y; ++row) {
            const Floats y = sample_y + static_cast<float>(row);
            const Floats first = y * sides_[0].y + sides_[0].z;
            const Floats second = y * sides_[1].y + sides_[1].z;
            const Floats third = y * sides_[2].y + sides_[2].z;
            const Floats nearness = y * plane_.y + plane_.z;
            const auto [begin, end] = size_.x <= narrow ? std::pair(0, size_.x) : columns_in(row);
            Floats x = sample_x + static_cast<float>(begin);
            for (int column = begin; column < end; ++column, x += 1) {
                const lanes::Ints outside = std::bit_cast<lanes::Ints>(x * sides_[0].x + first) |
                                            std::bit_cast<lanes::Ints>(x * sides_[1].x + second) |
                                            std::bit_cast<lanes::Ints>(x * sides_[2].x + third);
                visit(column, row, outside >= 0, lanes::clamp(x * plane_.x + nearness, farthest_, nearest_));
            }
        }
    }

    /// From a pixel's corner: the usual rotated grid, nudged so that no round coordinate puts a side through a sample.
    static constexpr lanes::Floats sample_x{0.3761F, 0.8761F, 0.1261F, 0.6261F};
    static constexpr lanes::Floats sample_y{0.1283F, 0.3783F, 0.6283F, 0.8783F};

private:
    /// Those outside which a row has no covered sample.
    [[nodiscard]] std::pair<int, int> columns_in(int row) const {
        auto begin = 0.0F;
        auto end = static_cast<float>(size_.x);
        for (const glm::vec3& side : sides_) {
            const float best = side.y * static_cast<float>(side.y > 0 ? row + 1 : row) + side.z;
            if (side.x > 0) begin = std::max(begin, -best / side.x);
            if (side.x < 0) end = std::min(end, 1 - best / side.x);
        }
        return begin < end ? std::pair(static_cast<int>(begin), static_cast<int>(end)) : std::pair(0, 0);
    }

    glm::ivec2 first_pixel_{0};
    glm::ivec2 size_{0};
    bool shows_front_ = false;
    /// Each is the factors of x, y and 1. A side's sum is not negative within the facet.
    std::array<glm::vec3, 3> sides_;
    std::array<glm::vec3, 2> weights_; ///< Of the second and the third corner.
    glm::vec3 plane_;
    lanes::Floats farthest_;
    lanes::Floats nearest_;
};

inline TileFacet::TileFacet(const Facet& facet, glm::ivec2 low, glm::ivec2 high, double priority, double tolerance) {
    constexpr double sample_inset = 0.12; // no sample is nearer to the edge of its pixel
    const auto [least, most] = bounds_of(facet);
    const double area = cross(Vec2(facet[1] - facet[0]), Vec2(facet[2] - facet[0]));
    if (std::abs(area) < 1e-9) return;
    first_pixel_ = glm::max(glm::ivec2(Vec2(least) + sample_inset), low);
    size_ = glm::min(glm::ivec2(Vec2(most) + (1 - sample_inset)), high) - first_pixel_;
    shows_front_ = area < 0;

    // Single precision puts a side within 1e-5 of a pixel. Each is moved out by more, so neighbours leave no gap.
    constexpr double overlap_px = 3e-5;
    std::array<Vec3, 3> sides{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec2 from = Vec2(facet[(corner + 1) % 3]) - Vec2(first_pixel_);
        const Vec2 to = Vec2(facet[(corner + 2) % 3]) - Vec2(first_pixel_);
        const Vec3 side = sides[corner] = Vec3(from.y - to.y, to.x - from.x, cross(from, to)) * (1 / area);
        sides_[corner] = Vec3(side.x, side.y, side.z + overlap_px * (std::abs(side.x) + std::abs(side.y)));
        if (corner > 0) weights_[corner - 1] = Vec3(side.x, side.y, side.z + (side.x + side.y) / 2);
    }
    const double setback = 1 - tolerance * ((shows_front_ ? 1 : 2) - priority);
    plane_ = (sides[1] * (facet[1].z - facet[0].z) + sides[2] * (facet[2].z - facet[0].z) + Vec3(0, 0, facet[0].z)) *
             setback;
    farthest_ = lanes::all(static_cast<float>(least.z * setback));
    nearest_ = lanes::all(static_cast<float>(most.z * setback));
}

/// A square of the picture with four samples in each pixel, small enough to stay in a core's cache.
class Tile {
public:
    static constexpr int side = 64;

    struct Pixel {
        lanes::Floats nearness;
        lanes::Words colors; ///< Each is a Color, multiplied by its alpha.
    };

    /// Starts afresh on the pixels from `low` up to but not `high`. `background` is multiplied by its alpha.
    void reset(glm::ivec2 low, glm::ivec2 high, Color background);

    [[nodiscard]] glm::ivec2 low() const { return low_; }
    [[nodiscard]] glm::ivec2 high() const { return high_; }

    /// The pixel at a place in the picture. The one below it lies `side` further on.
    [[nodiscard]] Pixel* at(glm::ivec2 place) { return &pixels_[index_of(place)]; }

    /// Whether every sample over the box is already in front of it.
    [[nodiscard]] bool hides(const Box3& box) const;

    /// Whether anything has been drawn.
    [[nodiscard]] bool has_marks() const;

    /// Writes the mean of each pixel's samples into the picture, which is grey, RGB or RGBA.
    void resolve(Image& picture) const;

private:
    [[nodiscard]] std::size_t index_of(glm::ivec2 place) const {
        return static_cast<std::size_t>((place.y - low_.y) * side + place.x - low_.x);
    }

    glm::ivec2 low_{0};
    glm::ivec2 high_{0};
    std::uint32_t background_ = 0;
    std::array<Pixel, std::size_t{side} * side> pixels_;
};

/// Writes colours that are multiplied by their alpha into a picture that is grey, RGB or RGBA, from a pixel rightward.
void write_pixels(Image& picture, glm::ivec2 first, std::span<const Color> colors);

} // namespace diorama::wire
