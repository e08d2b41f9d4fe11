#include "plant/foliage/cards.hpp"

#include "base/maths.hpp"
#include "base/random.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace diorama::plant {
namespace {

constexpr Vec3f zenith{0, 0, 1};
/// How far the cards of a cluster turn and tilt at random, in radians, so that they form no pattern.
constexpr double turn_spread = 0.5;
constexpr double tilt_spread = 0.35;
/// How far the card that faces out leans back with the crown, to be seen from above.
constexpr float lean = 0.8F;
/// No part of a billboard turns from the sun as leaves do, so its picture is painted darker by this factor.
constexpr float billboard_light = 1.3F;
/// A card that meets an obstacle shrinks by this factor, so many times at most, and is then left out.
constexpr float shrinking = 0.85F;
constexpr int most_shrinking_steps = 5;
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

/// The middle and the light of a cluster, on a card that has no direction yet.
Card card_for(const Foliage& foliage, std::uint32_t index) {
    const Cluster& cluster = foliage.clusters[index];
    Card card{.cluster = index, .light = 0};
    for (const std::uint32_t leaf : cluster) {
        const Vec3f middle = foliage.skeleton->leaves[leaf].middle();
        card.centre += middle / static_cast<float>(cluster.size());
        card.light += foliage.canopy->light_at(middle) / static_cast<float>(cluster.size());
    }
    return card;
}

/// One card stands `out` like a fin, and draws the outline of the crown; the other faces that way, and fills it.
std::array<Card, 2> crossed(const Foliage& foliage, const Card& card, const Vec3f& out, float fin_tilt,
                            float face_tilt) {
    const Vec3f side = glm::cross(zenith, out);
    std::array cards{card, card};
    auto& [fin, face] = cards;
    fin.right = fin_tilt > 0 ? out : -out; // its front looks up
    fin.up = glm::normalize(zenith + side * fin_tilt);
    fin.is_seen_from_behind = true;
    face.right = side;
    face.up = glm::normalize(zenith - out * face_tilt);
    for (Card& each : cards) fit(each, bounds_on(each, *foliage.skeleton, foliage.clusters[card.cluster]));
    return cards;
}

/// Whether a surface lies between the corners, or between one of them and the point `free`.
bool is_blocked(const Card& card, const Vec3f& free, const Obstacles& obstacles) {
    for (std::uint32_t corner = 0; corner < 4 && !obstacles.empty(); ++corner)
        if (obstacles.blocks(free, card.corner(corner)) ||
            obstacles.blocks(card.corner(corner), card.corner((corner + 1) % 4)))
            return true;
    return false;
}

void add_cross(Foliage& foliage, std::uint32_t index, const Obstacles& obstacles) {
    const Skeleton& skeleton = *foliage.skeleton;
    const Cluster& cluster = foliage.clusters[index];
    const Card card = card_for(foliage, index);
    // Cards of hanging strands stay nearly upright.
    const auto hanging = std::ranges::count_if(
        cluster, [&](std::uint32_t leaf) { return skeleton.segments[skeleton.leaves[leaf].segment].hangs; });
    const float freedom = 1 - 0.9F * static_cast<float>(hanging) / static_cast<float>(cluster.size());
    Random random(index);
    const Vec3f jitter{random.uniform(-turn_spread, turn_spread), random.uniform(-tilt_spread, tilt_spread),
                       random.uniform(-tilt_spread, tilt_spread)};
    const Vec3f normal = foliage.canopy->normal_at(card.centre);
    const Vec3f out = unit_or(level(normal), Vec3f{1, 0, 0});
    std::array cards = crossed(foliage, card, glm::normalize(out + glm::cross(zenith, out) * jitter.x),
                               freedom * jitter.y, freedom * (lean * normal.z + jitter.z));

    const Vec3f free = skeleton.leaves[cluster[0]].middle();
    if (is_blocked(cards[0], free, obstacles) || is_blocked(cards[1], free, obstacles)) {
        // Square to a wall, the cards reach no further than their leaves do.
        const Vec3f wall = obstacles.nearest(card.centre, glm::length(cards[0].size)).value_or(card.centre);
        cards = crossed(foliage, card, unit_or(level(wall - card.centre), out), 0, 0);
    }
    for (Card& each : cards) {
        for (int step = 0; step < most_shrinking_steps && is_blocked(each, free, obstacles); ++step)
            each.size *= shrinking;
        if (!is_blocked(each, free, obstacles)) foliage.cards.push_back(each);
    }
}

} // namespace

Foliage cluster_cards(const Skeleton& skeleton, const Canopy& canopy, const Obstacles& obstacles, std::size_t count) {
    Foliage foliage{&skeleton, &canopy, cluster_leaves(skeleton, count / 2)};
    foliage.cards.reserve(2 * foliage.clusters.size());
    for (std::uint32_t index = 0; index < foliage.clusters.size(); ++index) add_cross(foliage, index, obstacles);
    return foliage;
}

Foliage billboard_cards(const Skeleton& skeleton, const Canopy& canopy, std::size_t count) {
    Foliage foliage{&skeleton, &canopy, {Cluster(skeleton.leaves.size())}, {}, true};
    std::iota(foliage.clusters[0].begin(), foliage.clusters[0].end(), 0);
    const bool is_one_sided = count >= 4;
    const int planes = count >= 6 || count == 3 ? 3 : 2;
    for (int plane = 0; plane < planes; ++plane) {
        const auto [sin, cos] = maths::sin_cos_deg(180.0 * plane / planes);
        Card card{.right = {cos, sin, 0}, .up = zenith, .light = billboard_light, .is_seen_from_behind = !is_one_sided};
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
        if (is_one_sided) foliage.cards.push_back(card);
    }
    return foliage;
}

} // namespace diorama::plant
