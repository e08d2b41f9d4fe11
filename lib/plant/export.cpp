#include "plant/export.hpp"

#include "formats/model/write/obj_writer.hpp"
#include "formats/model/write/stl_writer.hpp"
#include "plant/mesh/model.hpp"
#include "plant/skeleton/table.hpp"

namespace diorama::plant {
namespace {

Scene scene_of(Mesh wood, const std::vector<Leaf>& leaves) {
    Scene scene;
    scene.add("", std::move(wood));
    if (!leaves.empty()) scene.add("", leaf_surfaces(leaves));
    return scene;
}

void move_leaves(std::vector<Leaf>& leaves, const Vec3& shift) {
    for (Leaf& leaf : leaves) leaf.stalk += shift;
}

void write_lines(const Sink& sink, Format format, const Skeleton& skeleton, UpAxis up) {
    if (format == Format::obj)
        write_obj(sink, scene_of(skeleton_lines(skeleton), skeleton.leaves), {.up = up, .decimals = {.uv = 3}});
    else
        write_table(sink, skeleton);
}

Skeleton moved(Skeleton skeleton, const Vec3& shift) {
    for (Segment& segment : skeleton.segments) segment.end += shift;
    move_leaves(skeleton.leaves, shift);
    return skeleton;
}

/// The model is moved once it is built, so that its place has no say in which branches a budget keeps.
std::size_t write_surfaces(const Sink& sink, Format format, const Skeleton& skeleton, const ExportOptions& options) {
    Model model = build_model(skeleton, options.most_triangles);
    if (const Vec3 shift(options.origin, 0); shift != Vec3(0)) {
        for (Vec3& position : model.wood.positions) position += shift;
        move_leaves(model.leaves, shift);
    }
    if (format == Format::obj)
        write_obj(sink, scene_of(model.wood, model.leaves), {.up = options.up, .decimals = {.uv = 3}});
    else
        write_stl(sink, scene_of(model.wood, model.leaves));
    return model.triangle_count();
}

} // namespace

Exported export_plant(const Sink& sink, Format format, const Skeleton& skeleton, const ExportOptions& options) {
    if (is_picture(format)) {
        const std::vector<Fault> faults = options.shows_faults ? find_faults(skeleton) : std::vector<Fault>{};
        return {.pixel_hash = draw_plant(skeleton, faults, options.drawing).write(sink, format)};
    }
    if (is_surface(format, options.geometry)) return {.triangles = write_surfaces(sink, format, skeleton, options)};
    if (options.origin == Vec2{0})
        write_lines(sink, format, skeleton, options.up);
    else
        write_lines(sink, format, moved(skeleton, Vec3(options.origin, 0)), options.up);
    return {};
}

} // namespace diorama::plant
