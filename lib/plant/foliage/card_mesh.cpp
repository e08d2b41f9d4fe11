#include "plant/foliage/card_mesh.hpp"

#include "base/random.hpp"
#include "geometry/polyline.hpp"

namespace diorama::plant {
namespace {

constexpr std::uint32_t corners_per_card = 4;
constexpr std::size_t cards_per_piece = 1024;
/// The weight of a card's own front in its normals, beside 1 for the crown's.
constexpr float own_facing = 0.35F;
/// Leaves differ in brightness by up to this share.
constexpr double light_spread = 0.25;
/// The point of a leaf sways more than its stalk, by this share of its length.
constexpr float flutter = 0.2F;

void add_quad(std::vector<Triangle>& triangles, const std::array<std::uint32_t, corners_per_card>& corners) {
    triangles.push_back({corners[0], corners[1], corners[2]});
    triangles.push_back({corners[0], corners[2], corners[3]});
}

std::array<std::uint32_t, corners_per_card> corners_from(std::uint32_t first) {
    return {first, first + 1, first + 2, first + 3};
}

/// `add(mesh, index)` adds one card. The first piece starts with the `uvs`.
template <class Add>
MeshStream stream_of_cards(std::size_t count, std::vector<Vec2> uvs, Add add) {
    const auto make_piece = [count, uvs = std::move(uvs), add](std::size_t piece) {
        Mesh mesh;
        if (piece == 0) mesh.uvs = uvs;
        mesh.positions.reserve(corners_per_card * cards_per_piece);
        for (auto* list : {&mesh.triangles, &mesh.normal_triangles, &mesh.uv_triangles})
            list->reserve(triangles_per_card * cards_per_piece);
        for (std::size_t index = piece * cards_per_piece; index < std::min(count, (piece + 1) * cards_per_piece);
             ++index)
            add(mesh, static_cast<std::uint32_t>(index));
        return mesh;
    };
    return {.piece_count = (count + cards_per_piece - 1) / cards_per_piece,
            .triangle_count = triangles_per_card * count,
            .has_normals = true,
            .has_uvs = true,
            .piece = make_piece};
}

Vec3 leaf_corner(const Leaf& leaf, std::uint32_t corner) {
    return leaf.stalk + (corner == 1 || corner == 2 ? leaf.across : -leaf.across) +
           (corner >= 2 ? leaf.along : Vec3f(0));
}

void add_leaf(Mesh& mesh, const Skeleton& skeleton, std::uint32_t index, const VertexData& vertex_data,
              const MeshCounts& before) {
    const Leaf& leaf = skeleton.leaves[index];
    const Vec3f outward = vertex_data.canopy->normal_at(leaf.middle());
    const Vec3f upper_side = unit_or(glm::cross(leaf.across, leaf.along), outward);
    // Engines turn the normals round on the back of a card, so its front must look the way that they do.
    const bool is_turned = glm::dot(upper_side, outward) < 0;
    const auto wound = [&](std::array<std::uint32_t, corners_per_card> corners) {
        if (is_turned) std::swap(corners[1], corners[3]);
        return corners;
    };
    for (std::uint32_t corner = 0; corner < corners_per_card; ++corner)
        mesh.positions.push_back(leaf_corner(leaf, corner));
    mesh.normals.emplace_back(glm::normalize(outward + upper_side * (is_turned ? -own_facing : own_facing)));
    const std::uint32_t normal = before.normals + index;
    add_quad(mesh.triangles, wound(corners_from(before.vertices + corners_per_card * index)));
    add_quad(mesh.uv_triangles, wound(corners_from(before.uvs)));
    add_quad(mesh.normal_triangles, {normal, normal, normal, normal});
    if (vertex_data.wind.empty()) return;

    const Segment& twig = skeleton.segments[leaf.segment];
    const double share = nearest_share(Vec3(leaf.stalk), skeleton.segments[twig.parent].end, twig.end);
    const Wind at_stalk =
        glm::mix(vertex_data.wind[twig.parent], vertex_data.wind[leaf.segment], static_cast<float>(share));
    const Wind at_point = at_stalk + Wind{flutter * glm::length(leaf.along), 0};
    mesh.wind.insert(mesh.wind.end(), {at_stalk, at_stalk, at_point, at_point});
    const auto tone = static_cast<float>(1 + Random(index).uniform(-light_spread, light_spread));
    mesh.colors.resize(mesh.positions.size(), shade_color(tone * vertex_data.canopy->light_at(leaf.middle())));
}

/// That of the nearest of a sample of the card's leaves. A billboard only bends, from its foot.
Wind wind_at(const Vec3f& corner, const Foliage& foliage, const Card& card, std::span<const Wind> wind) {
    constexpr std::size_t samples = 12;
    constexpr float billboard_bend = 0.03F;
    if (foliage.is_billboard) return {billboard_bend * std::max(corner.z, 0.F), wind[0].y};
    const Cluster& cluster = foliage.clusters[card.cluster];
    const Leaf* nearest = &foliage.skeleton->leaves[cluster[0]];
    const float phase = wind[nearest->segment].y;
    for (std::size_t at = 0; at < cluster.size(); at += cluster.size() / samples + 1) {
        const Leaf& leaf = foliage.skeleton->leaves[cluster[at]];
        if (length_squared(leaf.stalk - corner) < length_squared(nearest->stalk - corner)) nearest = &leaf;
    }
    return {wind[nearest->segment].x, phase};
}

Vec3f normal_at(const Vec3f& corner, const Foliage& foliage, const Card& card) {
    // The light of a billboard is in its picture, and must not differ much from one plane to the next.
    Vec3f outward = foliage.is_billboard ? Vec3f(upward) : foliage.canopy->normal_at(corner);
    if (!card.is_seen_from_behind)
        return glm::normalize(outward + card.front() * (foliage.is_billboard ? 0.7F : own_facing));
    // Engines turn the normals round on the back of a card, where one that points up would make it black.
    outward.z /= 4;
    return unit_or(outward + card.front(), card.front());
}

void add_card(Mesh& mesh, const Foliage& foliage, std::uint32_t index, const VertexData& vertex_data,
              const MeshCounts& before) {
    const Card& card = foliage.cards[index];
    for (std::uint32_t corner = 0; corner < corners_per_card; ++corner) {
        const Vec3f point = card.corner(corner);
        mesh.positions.emplace_back(point);
        mesh.normals.emplace_back(normal_at(point, foliage, card));
        if (vertex_data.wind.empty()) continue;
        mesh.wind.push_back(wind_at(point, foliage, card, vertex_data.wind));
        mesh.colors.push_back(shade_color(card.light));
    }
    const std::uint32_t uv = before.uvs + corners_per_card * card.tile;
    add_quad(mesh.triangles, corners_from(before.vertices + corners_per_card * index));
    add_quad(mesh.normal_triangles, corners_from(before.normals + corners_per_card * index));
    add_quad(mesh.uv_triangles, card.is_mirrored ? std::array{uv + 1, uv, uv + 3, uv + 2} : corners_from(uv));
}

} // namespace

MeshStream leaf_mesh(const Skeleton& skeleton, const VertexData& vertex_data, const MeshCounts& before) {
    MeshStream stream = stream_of_cards(skeleton.leaves.size(), {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
                                        [&skeleton, vertex_data, before](Mesh& mesh, std::uint32_t index) {
                                            add_leaf(mesh, skeleton, index, vertex_data, before);
                                        });
    stream.position = [&skeleton, first = before.vertices](std::uint32_t vertex) {
        return leaf_corner(skeleton.leaves[(vertex - first) / corners_per_card], (vertex - first) % corners_per_card);
    };
    return stream;
}

MeshStream card_mesh(const Foliage& foliage, const Atlas& atlas, const VertexData& vertex_data,
                     const MeshCounts& before) {
    std::vector<Vec2> uvs;
    for (std::uint32_t corner = 0; corner < corners_per_card * atlas.tiles.size(); ++corner)
        uvs.push_back(atlas.uv_of(corner / corners_per_card, corner % corners_per_card));
    MeshStream stream = stream_of_cards(foliage.cards.size(), std::move(uvs),
                                        [&foliage, vertex_data, before](Mesh& mesh, std::uint32_t index) {
                                            add_card(mesh, foliage, index, vertex_data, before);
                                        });
    stream.position = [&foliage, first = before.vertices](std::uint32_t vertex) {
        return Vec3(foliage.cards[(vertex - first) / corners_per_card].corner((vertex - first) % corners_per_card));
    };
    return stream;
}

} // namespace diorama::plant
