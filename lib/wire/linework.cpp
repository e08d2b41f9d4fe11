#include "wire/linework.hpp"

#include "base/parallel.hpp"
#include "wire/depth_map.hpp"
#include "wire/facet_tree.hpp"

namespace diorama::wire {
namespace {

/// Enough work to be worth handing to another core.
constexpr std::size_t edges_at_a_time = 1 << 13;

/// Stands for DepthMap or FacetTree where faces hide nothing.
struct SeeThrough {
    static void find_hidden(const Segment& /*segment*/, Cover& /*hidden*/) {}
};

template <class Occluder>
class Tracer {
public:
    Tracer(const Screen& screen, const Occluder& occluder, bool keeps_hidden)
        : screen_(screen), occluder_(occluder), keeps_hidden_(keeps_hidden) {}

    [[nodiscard]] Linework trace(const Layer& part, const Camera& camera) const {
        Linework linework;
        linework.visible.strokes.reserve(part.edges.size());
        add_edges(part.edges, linework);
        add_edges(silhouette(part, camera), linework);
        add_dots(part.dots, linework);
        return linework;
    }

private:
    [[nodiscard]] std::vector<Edge> silhouette(const Layer& part, const Camera& camera) const {
        const std::vector<glm::vec3>& positions = screen_.scene().positions;
        std::vector<Edge> edges;
        for (const Hinge& hinge : part.hinges) {
            const Vec3 to_eye = camera.orthographic ? camera.axes[2] : camera.eye - Vec3(positions[hinge.edge[0]]);
            if (is_silhouette(hinge, positions, to_eye)) edges.push_back(hinge.edge);
        }
        return edges;
    }

    void add_edges(std::span<const Edge> edges, Linework& linework) const {
        if (edges.empty()) return;
        const auto trace_piece = [&](std::size_t piece) {
            const std::span<const Edge> rest = edges.subspan(piece * edges_at_a_time);
            return trace_edges(rest.first(std::min(rest.size(), edges_at_a_time)));
        };
        ordered_map((edges.size() + edges_at_a_time - 1) / edges_at_a_time, trace_piece, [&](const Linework& piece) {
            for (const auto marks : {&Linework::visible, &Linework::hidden}) {
                std::vector<Stroke>& strokes = (linework.*marks).strokes;
                strokes.insert(strokes.end(), (piece.*marks).strokes.begin(), (piece.*marks).strokes.end());
            }
        });
    }

    [[nodiscard, gnu::flatten]] Linework trace_edges(std::span<const Edge> edges) const {
        Linework linework;
        linework.visible.strokes.reserve(edges.size());
        const auto add = [&](const Vec3& from, const Vec3& to, bool is_hidden) {
            if (is_hidden && !keeps_hidden_) return;
            (is_hidden ? linework.hidden : linework.visible).strokes.push_back({glm::vec2(from), glm::vec2(to)});
        };
        Cover hidden;
        const auto add_pieces = [&](const Segment& segment) {
            occluder_.find_hidden(segment, hidden);
            if (hidden.is_empty() || hidden.is_whole()) return add(segment.from, segment.to, hidden.is_whole());
            hidden.for_each_span(
                [&](Span span, bool is_hidden) { add(segment.at(span.begin), segment.at(span.end), is_hidden); });
        };
        for (const Edge& edge : edges) screen_.with_segment(edge, add_pieces);
        return linework;
    }

    void add_dots(std::span<const std::uint32_t> dots, Linework& linework) const {
        Cover hidden;
        const auto add = [&](const Segment& point) {
            occluder_.find_hidden(point, hidden);
            if (!hidden.is_whole())
                linework.visible.dots.emplace_back(point.from);
            else if (keeps_hidden_)
                linework.hidden.dots.emplace_back(point.from);
        };
        for (const std::uint32_t vertex : dots) screen_.with_segment({vertex, vertex}, add);
    }

    const Screen& screen_;
    const Occluder& occluder_;
    bool keeps_hidden_;
};

} // namespace

std::vector<Linework> trace(const Subject& scene, const Camera& camera, const TraceOptions& options) {
    const Screen screen(scene, camera, options.size, options.overscan_px);
    const auto trace_with = [&](const auto& occluder) {
        const Tracer tracer(screen, occluder, options.hidden != Hidden::remove);
        std::vector<Linework> parts;
        parts.reserve(scene.parts.size());
        for (const Layer& part : scene.parts) parts.push_back(tracer.trace(part, camera));
        return parts;
    };
    if (options.hidden == Hidden::show || scene.triangles.empty()) return trace_with(SeeThrough{});
    return options.precision == Precision::exact ? trace_with(FacetTree(screen)) : trace_with(DepthMap(screen));
}

bool is_blank(std::span<const Linework> parts) {
    const auto is_empty = [](const Marks& marks) { return marks.strokes.empty() && marks.dots.empty(); };
    return std::ranges::all_of(parts,
                               [&](const Linework& part) { return is_empty(part.visible) && is_empty(part.hidden); });
}

} // namespace diorama::wire
