#include "road/model.hpp"

#include "road/scenery/kerbs.hpp"
#include "road/scenery/materials.hpp"
#include "road/scenery/terrain.hpp"

namespace diorama::road {

Model::Model(Centerline line, Section section, double clearance, const ModelOptions& options)
    : section_(std::move(section)), meetings_(prepare_junctions(line, section_, clearance)),
      spine_(std::move(line), section_), junctions_(spine_, section_),
      sweep_(spine_, section_, junctions_, options.texture_length),
      checkpoints_(place_checkpoints(spine_.line(), options.checkpoints)) {
    const bool has_kerbs = section_.kerb != Vec2(0);
    if (has_kerbs || options.terrain_margin)
        scenery_limit.enforce(static_cast<double>(spine_.line().size()), "use fewer --samples");
    if (has_kerbs) scenery_.push_back(build_kerbs(spine_, section_, junctions_));
    if (options.terrain_margin) {
        if (!meetings_.empty() && meetings_.front().kind == Meeting::Kind::pile)
            throw Error("--terrain: the road overlaps itself in too many places",
                        "if it is many laps, --laps one averages them");
        Terrain terrain = build_terrain(spine_, section_, *options.terrain_margin);
        scenery_.push_back(std::move(terrain.ground));
        scenery_.push_back(std::move(terrain.supports));
    }
    std::erase_if(scenery_, [](const Mesh& mesh) { return mesh.triangles.empty(); });
}

std::size_t Model::vertex_count() const {
    std::size_t count = sweep_.vertex_count();
    for (const Mesh& mesh : scenery_) count += mesh.positions.size();
    return count;
}

std::size_t Model::triangle_count() const {
    std::size_t count = sweep_.triangle_count();
    for (const Mesh& mesh : scenery_) count += mesh.triangles.size();
    return count;
}

Scene Model::scene(Detail detail) const {
    Scene scene;
    // Programs name an OBJ of one nameless object after its file.
    const bool needs_name = detail == Detail::materials || !scenery_.empty();
    scene.add(needs_name ? "road" : "", detail == Detail::faces ? sweep_.bare() : sweep_.shaded());
    std::vector<std::string> parts = sweep_.parts();
    for (const Mesh& mesh : scenery_) {
        parts.push_back(mesh.parts.front().name);
        scene.add(parts.back(), stream_of(mesh));
    }
    for (Node& node : checkpoint_nodes(checkpoints_)) scene.nodes.push_back(std::move(node));
    if (detail == Detail::materials) scene.materials = built_in_materials(parts);
    return scene;
}

} // namespace diorama::road
