#include "plant/foliage/tile.hpp"

#include "base/random.hpp"
#include "geometry/polyline.hpp"
#include "plant/texture/bark_texture.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace diorama::plant {
namespace {

constexpr std::uint8_t half_opaque = 128;
/// Leaves differ in brightness by up to this share, and those at the back of a cluster are darker by this one.
constexpr double tone_spread = 0.14;
constexpr float depth_shade = 0.22F;
/// The cards of clusters show wood up to this share of their size in radius: what is thicker has bark of its own.
constexpr float thickest_twig = 0.008F;
/// A twig is painted at least this many pixels in radius, so that it does not fall into dots. One that would then be
/// over this many times too thick is left out, or a crown seen from afar would turn brown.
constexpr float thinnest_px = 0.4F;
constexpr float most_thickening = 2;

Color lit(Color color, float tone) {
    const glm::vec3 levels = glm::min(glm::vec3(color.red, color.green, color.blue) * tone, 255.F);
    return {static_cast<std::uint8_t>(levels.x), static_cast<std::uint8_t>(levels.y),
            static_cast<std::uint8_t>(levels.z)};
}

class TilePainter {
public:
    TilePainter(const Foliage& foliage, const Card& card, const LeafStamp& stamp, int side)
        : foliage_(foliage), skeleton_(*foliage.skeleton), card_(card), stamp_(stamp), side_(side),
          px_per_m_(static_cast<float>(side) / card.size), front_(card.front()),
          pixels_(static_cast<std::size_t>(side * side), stamp.clear_color()),
          nearness_(pixels_.size(), -std::numeric_limits<float>::infinity()) {}

    std::vector<Color> paint() {
        for (const std::uint32_t leaf : foliage_.clusters[card_.cluster]) paint_leaf(leaf);
        if (foliage_.is_billboard) {
            for (const Segment& segment : skeleton_.segments)
                if (!segment.is_root && segment.radius > 0) paint_wood(segment, 0);
        } else {
            paint_twigs();
        }
        return std::move(pixels_);
    }

private:
    [[nodiscard]] glm::vec2 in_pixels(const Vec3f& point) const {
        return card_.place_of(point) * static_cast<float>(side_);
    }
    [[nodiscard]] float nearness_of(const Vec3f& point) const { return glm::dot(point - card_.centre, front_); }

    /// In sRGB. The card's own light is in its vertices.
    [[nodiscard]] float tone_for(float light) const { return std::sqrt(light / card_.light); }

    /// Calls `color_at` for the middle of each pixel in `box` that has nothing nearer, and keeps what is opaque.
    template <class ColorAt>
    void fill(const Box<glm::vec2>& box, float nearness, const ColorAt& color_at) {
        // The outermost pixels stay clear, so that no tile bleeds into the next.
        const glm::ivec2 low = glm::clamp(box.low + 0.5F, 1.F, static_cast<float>(side_ - 1));
        const glm::ivec2 end = glm::clamp(box.high + 0.5F, 1.F, static_cast<float>(side_ - 1));
        for (int y = low.y; y < end.y; ++y) {
            for (int x = low.x; x < end.x; ++x) {
                const auto at = static_cast<std::size_t>(x + std::ptrdiff_t{side_} * y);
                if (nearness_[at] >= nearness) continue;
                const Color color = color_at(glm::vec2(x, y) + 0.5F);
                if (color.alpha < half_opaque) continue;
                pixels_[at] = color;
                nearness_[at] = nearness;
            }
        }
    }

    void paint_leaf(std::uint32_t index) {
        const Leaf& leaf = skeleton_.leaves[index];
        const glm::vec2 corner = in_pixels(leaf.stalk - leaf.across);
        const glm::vec2 right = in_pixels(leaf.stalk + leaf.across) - corner;
        const glm::vec2 up = in_pixels(leaf.stalk - leaf.across + leaf.along) - corner;
        const float area = right.x * up.y - right.y * up.x;
        if (area == 0) return;
        const glm::vec2 to_u = glm::vec2{up.y, -up.x} / area;
        const glm::vec2 to_v = glm::vec2{-right.y, right.x} / area;
        const float nearness = nearness_of(leaf.middle());
        const float behind = std::clamp(-2 * nearness / std::max(card_.size.x, card_.size.y), -0.3F, 1.F);
        const float tone = tone_for(foliage_.canopy->light_at(leaf.middle())) * (1 - depth_shade * behind) *
                           static_cast<float>(1 + Random(index).uniform(-tone_spread, tone_spread));
        fill(bounds_of(std::array{corner, corner + right, corner + up, corner + right + up}), nearness,
             [&](glm::vec2 pixel) {
                 const glm::vec2 place{glm::dot(pixel - corner, to_u), glm::dot(pixel - corner, to_v)};
                 if (std::min(place.x, place.y) < 0 || std::max(place.x, place.y) >= 1) return colors::transparent;
                 const Color color = stamp_.at(place);
                 return color.alpha < half_opaque ? color : lit(color, tone);
             });
    }

    void paint_wood(const Segment& segment, float least_px) {
        const Segment& parent = skeleton_.segments[segment.parent];
        const glm::vec2 from = in_pixels(parent.end) / px_per_m_;
        const glm::vec2 to = in_pixels(segment.end) / px_per_m_;
        const float least_m = least_px / std::min(px_per_m_.x, px_per_m_.y);
        const float end_radius = std::max(static_cast<float>(segment.radius), least_m);
        const float start_radius =
            std::max(static_cast<float>(segment.order == parent.order ? parent.radius : 0), end_radius);
        const Box<glm::vec2> box = bounds_of(std::array{from, to}).grown(start_radius);
        const float ground =
            foliage_.is_billboard && skeleton_.has_ground ? in_pixels(Vec3f(0)).y / px_per_m_.y - start_radius / 4 : 0;
        const Color bark = lit(mean_bark_color(skeleton_.look), tone_for(foliage_.canopy->bark_light_at(segment.end)));
        fill({box.low * px_per_m_, box.high * px_per_m_}, nearness_of(segment.end), [&](glm::vec2 pixel) {
            const glm::vec2 point = pixel / px_per_m_;
            const auto share = static_cast<float>(nearest_share(point, from, to));
            const float out =
                glm::distance(point, glm::mix(from, to, share)) / glm::mix(start_radius, end_radius, share);
            return out > 1 || point.y < ground ? colors::transparent : lit(bark, 1 - out * out / 4);
        });
    }

    /// The wood that bears the cluster's leaves, down to where it leaves the card or gets thick.
    void paint_twigs() {
        const float thickest = thickest_twig * std::max(card_.size.x, card_.size.y);
        std::set<std::uint32_t> painted{0};
        for (const std::uint32_t leaf : foliage_.clusters[card_.cluster]) {
            for (std::uint32_t index = skeleton_.leaves[leaf].segment; painted.insert(index).second;) {
                const Segment& segment = skeleton_.segments[index];
                const glm::vec2 place = glm::abs(card_.place_of(segment.end) - 0.5F);
                if (segment.radius == 0 || segment.radius > thickest || std::max(place.x, place.y) > 0.5F) break;
                if (segment.radius * most_thickening * std::min(px_per_m_.x, px_per_m_.y) >= thinnest_px)
                    paint_wood(segment, thinnest_px);
                index = segment.parent;
            }
        }
    }

    const Foliage& foliage_;
    const Skeleton& skeleton_;
    const Card& card_;
    const LeafStamp& stamp_;
    int side_;
    glm::vec2 px_per_m_;
    Vec3f front_;
    std::vector<Color> pixels_;
    std::vector<float> nearness_;
};

} // namespace

LeafStamp::LeafStamp(const Image& leaf) : pixels_(std::size_t{side} * side) {
    constexpr int samples = 4; // along each side of a pixel of the stamp
    constexpr int steps = samples * side;
    const auto color_of = [](const glm::dvec4& sum, double alpha) {
        const glm::dvec4 mean = sum / std::max(sum.w, 1e-9);
        const auto level = [](double value) { return static_cast<std::uint8_t>(value); };
        return Color{level(mean.x), level(mean.y), level(mean.z), level(alpha)};
    };
    std::vector<glm::dvec4> sums(pixels_.size(), glm::dvec4(0));
    for (int y = 0; y < steps; ++y) {
        const std::uint8_t* const row = leaf.row(leaf.height - 1 - static_cast<int>((y + 0.5) / steps * leaf.height));
        for (int x = 0; x < steps; ++x) {
            const std::uint8_t* const pixel = row + 4 * static_cast<std::size_t>((x + 0.5) / steps * leaf.width);
            sums[static_cast<std::size_t>(x / samples) + side * static_cast<std::size_t>(y / samples)] +=
                glm::dvec4(pixel[0], pixel[1], pixel[2], 1) * static_cast<double>(pixel[3]);
        }
    }
    glm::dvec4 all(0);
    for (std::size_t at = 0; at < sums.size(); ++at) {
        pixels_[at] = color_of(sums[at], sums[at].w / (samples * samples));
        all += sums[at];
    }
    clear_color_ = color_of(all, 0);
}

std::vector<Color> paint_tile(const Foliage& foliage, const Card& card, const LeafStamp& stamp, int side) {
    return TilePainter(foliage, card, stamp, side).paint();
}

} // namespace diorama::plant
