#include "plant/export.hpp"

#include "formats/obj_writer.hpp"
#include "formats/stl_writer.hpp"
#include "plant/model.hpp"
#include "plant/skeleton_output.hpp"

namespace diorama::plant {
namespace {

void write_obj(const Sink& sink, const Mesh& wood, const std::vector<Leaf>& leaves, UpAxis up) {
    ObjWriter writer(sink, {.up = up, .uv_decimals = 3});
    writer.write(wood);
    if (!leaves.empty()) writer.write(leaf_surfaces(leaves));
}

Skeleton moved(Skeleton skeleton, const Vec2& origin) {
    for (Segment& segment : skeleton.segments) segment.end += Vec3(origin, 0);
    for (Leaf& leaf : skeleton.leaves) leaf.stalk += Vec3(origin, 0);
    return skeleton;
}

Exported export_in_place(const Sink& sink, Format format, const Skeleton& skeleton, const ExportOptions& options) {
    if (!is_surface(format, options.geometry)) {
        if (format == Format::obj)
            write_obj(sink, skeleton_lines(skeleton), skeleton.leaves, options.up);
        else
            write_table(sink, skeleton);
        return {};
    }
    const Model model = build_model(skeleton, options.most_triangles);
    if (format == Format::obj)
        write_obj(sink, model.wood, model.leaves, options.up);
    else
        write_stl(sink, std::array{stream_of(model.wood), leaf_surfaces(model.leaves)});
    return {.triangles = model.triangle_count()};
}

} // namespace

Exported export_plant(const Sink& sink, Format format, const Skeleton& skeleton, const ExportOptions& options) {
    if (is_picture(format)) {
        const std::vector<Fault> faults = options.shows_faults ? find_faults(skeleton) : std::vector<Fault>{};
        return {.pixel_hash = draw_plant(skeleton, faults, options.drawing).write(sink, format)};
    }
    if (options.origin == Vec2{0}) return export_in_place(sink, format, skeleton, options);
    return export_in_place(sink, format, moved(skeleton, options.origin), options);
}

} // namespace diorama::plant
