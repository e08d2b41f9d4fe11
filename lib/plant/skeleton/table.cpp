#include "plant/skeleton/table.hpp"

#include "base/text/text_buffer.hpp"
#include "formats/table/csv_writer.hpp"

namespace diorama::plant {

Mesh skeleton_lines(const Skeleton& skeleton) {
    Mesh mesh{.parts = {part_named("skeleton")}};
    mesh.positions.reserve(skeleton.segments.size());
    mesh.lines.reserve(skeleton.segments.size());
    for (const Segment& segment : skeleton.segments) {
        const auto index = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.push_back(segment.end);
        if (index > 0 && segment.radius > 0) mesh.lines.push_back({segment.parent, index});
    }
    return mesh;
}

void write_table(const Sink& sink, std::span<const Tree> trees) {
    constexpr int decimals = 6;
    const bool is_stand = !trees.front().name.empty();
    TextBuffer text;
    text.put("id,parent,x,y,z,radius,organ,order,born").put(is_stand ? ",tree\n" : "\n");
    std::int64_t first_id = 0;
    for (const Tree& tree : trees) {
        const std::vector<Segment>& segments = tree.skeleton.segments;
        const std::string row_end = is_stand ? ',' + csv_text_cell(tree.name) + '\n' : "\n";
        for (const Segment& segment : segments) {
            text.integer(first_id + segment.id).put(',');
            text.integer(segment.id == 0 ? -1 : first_id + segments[segment.parent].id);
            const Vec3 end = tree.place + segment.end;
            for (const double value : {end.x, end.y, end.z, segment.radius}) text.put(',').fixed(value, decimals);
            text.put(segment.is_root ? ",root," : ",shoot,").integer(segment.order).put(',').integer(segment.born);
            text.put(row_end).flush_if_full(sink);
        }
        // An even step leaves the shoots their even ids.
        first_id += (std::ranges::max(segments, {}, &Segment::id).id / 2 + 1) * std::int64_t{2};
    }
    text.flush(sink);
}

} // namespace diorama::plant
