#include "plant/model.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "formats/image/png.hpp"
#include "plant/foliage/card_mesh.hpp"
#include "plant/mesh/levels.hpp"
#include "plant/mesh/untangle.hpp"
#include "plant/skeleton/table.hpp"
#include "plant/texture/bark_texture.hpp"
#include "plant/texture/leaf_texture.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// The leaves' share of a budget that is too small for everything.
constexpr double leaf_share = 0.62;
/// Below this budget, a plant with leaves looks better as a billboard.
constexpr std::size_t fewest_for_clusters = 250;
/// Below a half, since mipmaps thin out the alpha of fine leaves.
constexpr double alpha_cutoff = 0.4;
/// Normals that follow the crown meet the eye at a glancing angle, where any gloss would turn the leaves grey.
constexpr double leaf_roughness = 1;

/// The trees that share their textures.
struct SharedTextures {
    Look look;
    std::string suffix; ///< Of the names of its materials.
    bool has_clusters = false;
    bool has_leaves = false;
    Atlas atlas;
    std::string leaf_material;
};

/// All that the mesh of one tree is made from.
struct TreePlan {
    const Tree* tree = nullptr;
    std::shared_ptr<SharedTextures> kind;
    Mesh whole; ///< The lines of a skeleton, or bark that was mended for printing.
    std::size_t crossings = 0;
    BarkPlan bark;
    std::optional<Canopy> canopy;
    std::optional<Foliage> foliage; ///< Without it, each leaf has a card.
    std::vector<Wind> wind;
};

std::size_t leaf_triangles(const Tree& tree) {
    return triangles_per_card * tree.skeleton.leaves.size();
}

std::size_t share_for_leaves(std::size_t budget) {
    return static_cast<std::size_t>(leaf_share * static_cast<double>(budget));
}

bool is_billboard(const Tree& tree, const ModelOptions& options) {
    return options.most_triangles && !options.is_for_print && !options.is_skeleton &&
           *options.most_triangles < (tree.skeleton.leaves.empty() ? fewest_for_bark : fewest_for_clusters);
}

bool needs_clusters(const Tree& tree, const ModelOptions& options) {
    return is_billboard(tree, options) ||
           (options.most_triangles && leaf_triangles(tree) > share_for_leaves(*options.most_triangles));
}

std::vector<std::shared_ptr<TreePlan>> sort_into_kinds(std::span<const Tree> trees, const ModelOptions& options,
                                                       std::vector<std::shared_ptr<SharedTextures>>& kinds) {
    std::vector<std::shared_ptr<TreePlan>> all;
    for (const Tree& tree : trees) {
        const std::string suffix = '-' + tree.species;
        auto kind = std::ranges::find_if(kinds, [&](const auto& known) { return known->suffix == suffix; });
        if (kind == kinds.end())
            kind = kinds.insert(kind, std::make_shared<SharedTextures>(SharedTextures{tree.skeleton.look, suffix}));
        if (needs_clusters(tree, options)) (*kind)->has_clusters = true;
        if (!tree.skeleton.leaves.empty() || is_billboard(tree, options)) (*kind)->has_leaves = true;
        all.push_back(std::make_shared<TreePlan>(TreePlan{&tree, *kind}));
    }
    if (kinds.size() == 1) kinds.front()->suffix.clear();
    for (const auto& kind : kinds)
        kind->leaf_material = "leaves" + kind->suffix + (kind->has_clusters ? options.card_suffix : "");
    return all;
}

void plan_tree(TreePlan& plan, const ModelOptions& options) {
    const Skeleton& skeleton = plan.tree->skeleton;
    const Canopy& canopy = plan.canopy.emplace(skeleton);
    if (options.is_skeleton) {
        plan.whole = skeleton_lines(skeleton);
        return;
    }
    const Axes axes = axes_of(skeleton);
    if (options.has_wind_and_shade) plan.wind = wind_of(skeleton, axes);
    const Obstacles obstacles = plan.tree->obstacles ? *plan.tree->obstacles : Obstacles();
    const std::size_t budget = options.most_triangles.value_or(0);
    if (is_billboard(*plan.tree, options)) {
        plan.foliage = billboard_cards(skeleton, canopy, budget / triangles_per_card);
        return;
    }

    if (plan.kind->has_clusters)
        plan.foliage = cluster_cards(skeleton, canopy, obstacles, share_for_leaves(budget) / triangles_per_card);
    const std::size_t spent =
        plan.foliage ? triangles_per_card * plan.foliage->cards.size() : leaf_triangles(*plan.tree);
    const Detail detail =
        options.most_triangles ? detail_within(skeleton, axes, budget - spent) : full_detail(skeleton, axes);
    // The steps of an L-system may cross on purpose.
    if (options.is_for_print && skeleton.has_ground)
        std::tie(plan.whole, plan.crossings) =
            untangled_bark(skeleton, axes, detail, options.most_triangles ? budget - spent : SIZE_MAX);
    else
        plan.bark = plan_bark(skeleton, axes, detail);
}

MeshStream bark_mesh(const TreePlan& plan, const VertexData& vertex_data) {
    if (plan.bark.size.triangles == 0) return stream_of(plan.whole);
    const Skeleton& skeleton = plan.tree->skeleton;
    const BarkPlan& bark = plan.bark;
    return {.piece_count = bark.pieces.size(),
            .triangle_count = bark.size.triangles,
            .has_normals = true,
            .has_uvs = true,
            .piece = [&skeleton, &bark,
                      vertex_data](std::size_t piece) { return bark_piece(skeleton, bark, piece, vertex_data); },
            .position = [&skeleton, &bark](std::uint32_t vertex) { return bark_position(skeleton, bark, vertex); }};
}

/// The wood and then the leaves, as one stream that keeps `plan` alive.
MeshStream tree_mesh(const std::shared_ptr<const TreePlan>& plan) {
    const VertexData vertex_data{&*plan->canopy, plan->wind};
    const MeshStream wood = bark_mesh(*plan, vertex_data);
    MeshCounts before = plan->bark.size;
    before.vertices += static_cast<std::uint32_t>(plan->whole.positions.size());
    const MeshStream leaves = plan->foliage ? card_mesh(*plan->foliage, plan->kind->atlas, vertex_data, before)
                                            : leaf_mesh(plan->tree->skeleton, vertex_data, before);
    const auto make_piece = [plan, wood, leaves](std::size_t index) {
        Mesh piece = index < wood.piece_count ? wood.piece(index) : leaves.piece(index - wood.piece_count);
        if (index == wood.piece_count)
            piece.parts = {{.name = "leaves", .material = plan->kind->leaf_material}};
        else if (index == 0 && plan->bark.size.triangles > 0)
            piece.parts = {{.name = "bark", .material = "bark" + plan->kind->suffix}};
        return piece;
    };
    return {.piece_count = wood.piece_count + leaves.piece_count,
            .triangle_count = wood.triangle_count + leaves.triangle_count,
            .has_normals = true,
            .has_uvs = true,
            .piece = make_piece,
            .position = [wood, leaves, first_leaf = before.vertices](std::uint32_t vertex) {
                return vertex < first_leaf ? wood.position(vertex) : leaves.position(vertex);
            }};
}

std::shared_ptr<const std::string> png_of(const Image& image) {
    return std::make_shared<const std::string>(encode_png(image));
}

void add_materials(Scene& scene, const SharedTextures& kind, bool has_bark, const ModelOptions& options) {
    const bool is_one_sided = !kind.atlas.tiles.empty() && kind.atlas.tiles[0].foliage->is_billboard &&
                              !kind.atlas.tiles[0].card.is_seen_from_behind;
    Material bark{.name = "bark" + kind.suffix};
    Material leaves{.name = kind.leaf_material,
                    .alpha_cutoff = alpha_cutoff,
                    .double_sided = !is_one_sided,
                    .roughness = leaf_roughness};
    const auto paint_bark = [&] {
        if (has_bark) bark.texture = png_of(bark_texture(kind.look));
    };
    const auto paint_leaves = [&] {
        if (!kind.has_leaves) return;
        const Image leaf = options.leaf != nullptr ? *options.leaf : leaf_texture(kind.look);
        leaves.texture = png_of(kind.has_clusters ? paint_atlas(kind.atlas, leaf) : leaf);
    };
    parallel_invoke({paint_bark, paint_leaves});
    if (has_bark) scene.materials.push_back(bark);
    if (kind.has_leaves) scene.materials.push_back(leaves);
}

/// Rounding moves a vertex by a small share of the finest twig's radius.
ObjDecimals decimals_for(std::span<const Tree> trees) {
    constexpr double fine_radius_m = 0.001;
    const auto has_fine_wood = [](const Tree& tree) {
        return std::ranges::any_of(tree.skeleton.segments,
                                   [](const Segment& segment) { return segment.radius < fine_radius_m; });
    };
    return {.position = std::ranges::any_of(trees, has_fine_wood) ? 6 : 5, .uv = 3};
}

} // namespace

Model build_model(std::span<const Tree> trees, const ModelOptions& options) {
    if (options.is_for_print && options.most_triangles.value_or(fewest_for_bark) < fewest_for_bark)
        throw Error("an STL needs at least " + std::to_string(fewest_for_bark) + " triangles",
                    "write a billboard as a GLB");
    std::vector<std::shared_ptr<SharedTextures>> kinds;
    const std::vector<std::shared_ptr<TreePlan>> all = sort_into_kinds(trees, options, kinds);
    parallel_for(all.size(), 1, [&](std::size_t index, std::size_t) { plan_tree(*all[index], options); });

    Model model{.decimals = decimals_for(trees)};
    for (const auto& kind : kinds) {
        std::vector<Foliage*> foliages;
        bool has_bark = false;
        for (const auto& plan : all) {
            if (plan->kind != kind) continue;
            if (plan->foliage && !plan->foliage->cards.empty()) foliages.push_back(&*plan->foliage);
            if (plan->bark.size.triangles > 0) has_bark = true;
        }
        if (!foliages.empty()) kind->atlas = share_tiles(foliages);
        if (kind->has_clusters) model.has_clusters = true;
        if (kind->has_clusters) model.decimals.uv = 4;
        if (options.has_textures) add_materials(model.scene, *kind, has_bark, options);
    }
    for (const auto& plan : all) {
        const MeshStream mesh = tree_mesh(plan);
        model.crossings += plan->crossings;
        model.triangles += mesh.triangle_count;
        model.scene.add(plan->tree->name, mesh, translation(plan->tree->place));
    }
    return model;
}

} // namespace diorama::plant
