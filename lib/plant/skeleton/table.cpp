#include "plant/skeleton/table.hpp"

#include "base/text/text_buffer.hpp"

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

void write_table(const Sink& sink, const Skeleton& skeleton) {
    constexpr int decimals = 6;
    TextBuffer text;
    text.put("id,parent,x,y,z,radius,organ,order,born\n");
    for (const Segment& segment : skeleton.segments) {
        const std::int64_t parent = segment.id == 0 ? -1 : std::int64_t{skeleton.segments[segment.parent].id};
        text.integer(segment.id).put(',').integer(parent);
        for (const double value : {segment.end.x, segment.end.y, segment.end.z, segment.radius})
            text.put(',').fixed(value, decimals);
        text.put(segment.is_root ? ",root," : ",shoot,")
            .integer(segment.order)
            .put(',')
            .integer(segment.born)
            .put('\n');
        text.flush_if_full(sink);
    }
    text.flush(sink);
}

} // namespace diorama::plant
