#include "wire/visibility/linework.hpp"

#include "base/parallel.hpp"
#include "wire/visibility/depth_map.hpp"
#include "wire/visibility/facet_grid.hpp"
#include "wire/visibility/facet_tree.hpp"

namespace diorama::wire {
namespace {

/// Enough work to be worth handing to another core.
constexpr std::size_t edges_at_a_time = 1 << 13;

/// Stands for DepthMap, FacetGrid or FacetTree where faces hide nothing.
struct SeeThrough {
    static Sight sight_of(const Edge& /*edge*/) { return Sight::visible; }
    static void find_hidden(const Segment& /*segment*/, Cover& /*hidden*/) {}
};

/// Whether one of two normals at an edge points towards the eye, and the other away.
bool is_silhouette(const Edge& edge, const std::array<Vec3, 2>& normals, const Screen& screen) {
    const Camera& camera = screen.camera();
    const Vec3 to_eye = camera.orthographic ? camera.axes[2] : camera.eye - Vec3(screen.subject().positions[edge[0]]);
    return glm::dot(normals[0], to_eye) * glm::dot(normals[1], to_eye) <= 0;
}

template <class Occluder>
class LineFinder {
public:
    LineFinder(const Screen& screen, const Occluder& occluder, const VisibilityOptions& options)
        : screen_(screen), occluder_(occluder), options_(options) {}

    [[nodiscard]] Linework find(const Layer& layer) const {
        Linework linework = cut_edges(layer.edges);
        add_silhouettes(layer, linework);
        add_dots(layer.dots, linework);
        return linework;
    }

private:
    [[nodiscard]] Linework cut_edges(std::span<const Edge> edges) const {
        if (!options_.on_all_cores || edges.size() <= edges_at_a_time) return cut_edges(edges, 0, edges.size());
        Linework whole;
        whole.visible.strokes.reserve(edges.size());
        const auto cut_run = [&](std::size_t run) {
            return cut_edges(edges, run * edges_at_a_time, std::min((run + 1) * edges_at_a_time, edges.size()));
        };
        const auto append = [](auto& to, const auto& more) { to.insert(to.end(), more.begin(), more.end()); };
        ordered_map((edges.size() + edges_at_a_time - 1) / edges_at_a_time, cut_run, [&](const Linework& run) {
            append(whole.visible.strokes, run.visible.strokes);
            append(whole.hidden.strokes, run.hidden.strokes);
            append(whole.hidden_pieces, run.hidden_pieces);
        });
        return whole;
    }

    [[nodiscard, gnu::flatten]] Linework cut_edges(std::span<const Edge> edges, std::size_t begin,
                                                   std::size_t end) const {
        Linework linework;
        linework.visible.strokes.reserve(end - begin);
        std::uint32_t edge = 0;
        const auto add = [&](const Vec3& from, const Vec3& to, bool is_hidden) {
            if (is_hidden && options_.hidden == Hidden::remove) return;
            if (is_hidden && options_.keeps_pieces) return linework.hidden_pieces.push_back({edge, {from, to}});
            (is_hidden ? linework.hidden : linework.visible).strokes.push_back({glm::vec2(from), glm::vec2(to)});
        };
        Cover hidden;
        const auto add_pieces = [&](const Segment& segment) {
            occluder_.find_hidden(segment, hidden);
            if (hidden.is_empty() || hidden.is_whole()) return add(segment.from, segment.to, hidden.is_whole());
            hidden.for_each_span(
                [&](Span span, bool is_hidden) { add(segment.at(span.begin), segment.at(span.end), is_hidden); });
        };
        // Sorting a batch by sight takes no branches, which the outlines that cross a run of edges would defeat.
        constexpr std::size_t batch = 256;
        std::array<std::array<std::uint32_t, batch>, 4> sorted;
        for (std::size_t first = begin; first < end; first += batch) {
            std::array<std::size_t, 4> counts{};
            for (auto at = static_cast<std::uint32_t>(first); at < std::min(first + batch, end); ++at) {
                const auto sight = static_cast<std::size_t>(occluder_.sight_of(edges[at]));
                sorted[sight][counts[sight]++] = at;
            }
            const auto for_each = [&](Sight sight, const auto& visit) {
                const auto index = static_cast<std::size_t>(sight);
                for (std::size_t at = 0; at < counts[index]; ++at)
                    screen_.with_segment(edges[edge = sorted[index][at]], visit);
            };
            for_each(Sight::visible, [&](const Segment& segment) { add(segment.from, segment.to, false); });
            for_each(Sight::unknown, add_pieces);
            if (options_.hidden != Hidden::remove)
                for_each(Sight::hidden, [&](const Segment& segment) { add(segment.from, segment.to, true); });
        }
        return linework;
    }

    /// Adds the visible stretches of a hinge to one list, and the hidden ones to the other. Either may be null.
    void add_hinge(const Hinge& hinge, bool is_twist, std::vector<Silhouette>* visible, std::vector<Silhouette>* hidden,
                   Cover& cover) const {
        const auto kind = [&](std::size_t end, double share) {
            if (share != static_cast<double>(end) || !screen_.shows(hinge.edge[end])) return Silhouette::End::cut;
            return hinge.meets_line[end] ? Silhouette::End::on_line : Silhouette::End::free;
        };
        screen_.with_segment(hinge.edge, [&](const Segment& segment) {
            occluder_.find_hidden(segment, cover);
            cover.for_each_span([&](Span span, bool is_hidden) {
                if (std::vector<Silhouette>* const list = is_hidden ? hidden : visible)
                    list->push_back({{segment.at(span.begin), segment.at(span.end)},
                                     {kind(0, span.begin), kind(1, span.end)},
                                     is_twist});
            });
        });
    }

    void add_silhouettes(const Layer& layer, Linework& linework) const {
        const std::vector<glm::vec3>& positions = screen_.subject().positions;
        std::vector<Silhouette>* const visible = &linework.visible.silhouettes;
        std::vector<Silhouette>* const hidden =
            options_.hidden == Hidden::remove ? nullptr : &linework.hidden.silhouettes;
        Cover cover;
        for (const Hinge& hinge : layer.hinges)
            if (is_silhouette(hinge.edge, normals_of(hinge, positions), screen_))
                add_hinge(hinge, false, visible, hidden, cover);
        // The ridges of a zigzag make the outline that is seen. Where nothing hides the rest of them, it is evened out.
        const bool faces_hide = options_.hidden != Hidden::show;
        for (const auto& [hinge, normals] : layer.twists) {
            const bool by_quads = is_silhouette(hinge.edge, {normals[0], normals[1]}, screen_);
            const bool is_seen =
                faces_hide ? is_silhouette(hinge.edge, normals_of(hinge, positions), screen_) : by_quads;
            if (is_seen || (by_quads && hidden != nullptr))
                add_hinge(hinge, true, is_seen ? visible : nullptr, by_quads ? hidden : nullptr, cover);
        }
    }

    void add_dots(std::span<const std::uint32_t> dots, Linework& linework) const {
        Cover hidden;
        const auto add = [&](const Segment& point) {
            occluder_.find_hidden(point, hidden);
            if (!hidden.is_whole())
                linework.visible.dots.emplace_back(point.from);
            else if (options_.hidden != Hidden::remove)
                linework.hidden.dots.emplace_back(point.from);
        };
        for (const std::uint32_t vertex : dots) screen_.with_segment({vertex, vertex}, add);
    }

    const Screen& screen_;
    const Occluder& occluder_;
    VisibilityOptions options_;
};

} // namespace

std::vector<Linework> find_lines(const Screen& screen, const VisibilityOptions& options) {
    const Subject& subject = screen.subject();
    const auto find_with = [&](const auto& occluder) {
        const LineFinder finder(screen, occluder, options);
        std::vector<Linework> layers;
        layers.reserve(subject.layers.size());
        for (const Layer& layer : subject.layers) layers.push_back(finder.find(layer));
        return layers;
    };
    const auto is_bare = [](const Layer& layer) {
        return layer.edges.empty() && layer.hinges.empty() && layer.twists.empty() && layer.dots.empty();
    };
    if (options.hidden == Hidden::show || subject.triangles.empty() || std::ranges::all_of(subject.layers, is_bare))
        return find_with(SeeThrough{});
    if (options.precision == Precision::pixel) return find_with(DepthMap(screen));
    // A grid takes longer to make than a tree, which a few lines do not repay.
    std::size_t edges = 0;
    for (const Layer& layer : subject.layers) edges += layer.edges.size();
    const std::optional<FacetGrid> grid = edges > screen.facet_count() / 8 ? FacetGrid::of(screen) : std::nullopt;
    return grid ? find_with(*grid) : find_with(FacetTree(screen));
}

bool is_blank(std::span<const Linework> layers) {
    const auto is_empty = [](const Marks& marks) {
        return marks.strokes.empty() && marks.silhouettes.empty() && marks.dots.empty();
    };
    return std::ranges::all_of(layers, [&](const Linework& layer) {
        return is_empty(layer.visible) && is_empty(layer.hidden) && layer.hidden_pieces.empty();
    });
}

} // namespace diorama::wire
