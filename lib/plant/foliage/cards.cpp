#include "plant/foliage/cards.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"

#include <functional>
#include <numeric>

namespace diorama::plant {
namespace {

constexpr Vec3f up{0, 0, 1};
/// How far the cards of a cluster turn and tilt at random, in radians, so that they form no pattern.
constexpr double turn_spread = 0.5;
constexpr double tilt_spread = 0.35;
/// How far the card that faces out leans back with the crown, to be seen from above.
constexpr float lean = 0.8F;
/// No part of a billboard turns from the sun as leaves do, so its picture is painted darker by this factor.
constexpr float billboard_light = 1.3F;
/// The clear border of a card, as a share of its size.
constexpr float border = 0.03F;

/// Sizes and moves `card` in its plane, to hold `bounds`, which are measured from its centre.
void fit(Card& card, const Box<glm::vec2>& bounds) {
    constexpr float least_size_m = 1e-4F;
    card.centre += card.right * bounds.centre().x + card.up * bounds.centre().y;
    card.size = glm::max(bounds.size(), least_size_m) / (1 - 2 * border);
}

Box<glm::vec2> bounds_on(const Card& card, const Skeleton& skeleton, const Cluster& cluster) {
    const auto flat = [&](const Vec3f& v) { return glm::vec2{glm::dot(v, card.right), glm::dot(v, card.up)}; };
    Box<glm::vec2> bounds;
    for (const std::uint32_t index : cluster) {
        const Leaf& leaf = skeleton.leaves[index];
        const glm::vec2 middle = flat(leaf.middle() - card.centre);
        // A leaf fills no more than about the ellipse in its rectangle.
        const glm::vec2 along = flat(leaf.along) / 2.F;
        const glm::vec2 across = flat(leaf.across);
        const glm::vec2 reach = glm::sqrt(along * along + across * across);
        bounds.add(Box<glm::vec2>{middle - reach, middle + reach});
    }
    return bounds;
}

/// One card stands out of the crown like a fin, and draws its outline; the other faces out, and fills it.
void add_cross(Foliage& foliage, std::uint32_t index) {
    const Cluster& cluster = foliage.clusters[index];
    Card card{.cluster = index, .light = 0};
    float stiffness = 1; // cards of hanging strands stay upright
    for (const std::uint32_t leaf : cluster) {
        const Vec3f middle = foliage.skeleton->leaves[leaf].middle();
        if (foliage.skeleton->segments[foliage.skeleton->leaves[leaf].segment].hangs)
            stiffness -= 0.9F / static_cast<float>(cluster.size());
        card.centre += middle / static_cast<float>(cluster.size());
        card.light += foliage.canopy->light_at(middle) / static_cast<float>(cluster.size());
    }
    Random random(index);
    const auto jitter = [&](double spread) { return static_cast<float>(random.uniform(-spread, spread)); };
    const Vec3f normal = foliage.canopy->normal_at(card.centre);
    Vec3f out = unit_or(level(normal), Vec3f{1, 0, 0});
    out = glm::normalize(out + glm::cross(up, out) * jitter(turn_spread));
    const Vec3f side = glm::cross(up, out);

    Card fin = card;
    const float fin_tilt = stiffness * jitter(tilt_spread);
    fin.right = fin_tilt > 0 ? out : -out; // its front looks up
    fin.up = glm::normalize(up + side * fin_tilt);
    fin.is_seen_from_behind = true;
    Card face = card;
    face.right = side;
    face.up = glm::normalize(up - out * (stiffness * (lean * normal.z + jitter(tilt_spread))));
    for (Card& each : {std::ref(fin), std::ref(face)}) {
        fit(each, bounds_on(each, *foliage.skeleton, cluster));
        foliage.cards.push_back(each);
    }
}

} // namespace

Foliage cluster_cards(const Skeleton& skeleton, const Canopy& canopy, std::size_t count) {
    Foliage foliage{&skeleton, &canopy, cluster_leaves(skeleton, count / 2)};
    foliage.cards.reserve(2 * foliage.clusters.size());
    for (std::uint32_t index = 0; index < foliage.clusters.size(); ++index) add_cross(foliage, index);
    return foliage;
}

Foliage billboard_cards(const Skeleton& skeleton, const Canopy& canopy, std::size_t count) {
    Foliage foliage{&skeleton, &canopy, {Cluster(skeleton.leaves.size())}, {}, true};
    std::iota(foliage.clusters[0].begin(), foliage.clusters[0].end(), 0);
    const bool has_backs = count >= 4;
    const int planes = count >= 6 || count == 3 ? 3 : 2;
    for (int plane = 0; plane < planes; ++plane) {
        const auto [sin, cos] = maths::sin_cos_deg(180.0 * plane / planes);
        Card card{.right = {cos, sin, 0}, .up = up, .light = billboard_light, .is_seen_from_behind = !has_backs};
        Box<glm::vec2> bounds = bounds_on(card, skeleton, foliage.clusters[0]);
        for (const Segment& segment : skeleton.segments) {
            const glm::vec2 end{glm::dot(Vec3f(segment.end), card.right), segment.end.z};
            if (!segment.is_root) bounds.add(Box<glm::vec2>{end, end}.grown(static_cast<float>(segment.radius)));
        }
        // With the trunk in its middle, a card can take the picture of another tree.
        bounds.add(Box<glm::vec2>{{-bounds.high.x, bounds.low.y}, {-bounds.low.x, bounds.high.y}});
        fit(card, bounds);
        foliage.cards.push_back(card);
        card.right = -card.right;
        if (has_backs) foliage.cards.push_back(card);
    }
    return foliage;
}

} // namespace diorama::plant
