#include "wire/strokes/silhouettes.hpp"

#include "geometry/polyline.hpp"
#include "wire/strokes/chains.hpp"
#include "wire/strokes/point_set.hpp"

namespace diorama::wire {
namespace {

using End = Silhouette::End;

/// Strokes shorter than this are the grain of a mesh, and not its shape.
constexpr float grain_px = 14;

float length_of(const Stroke& stroke) {
    return glm::distance(stroke.from, stroke.to);
}

std::vector<Stroke> strokes_of(std::span<const Silhouette> silhouettes) {
    std::vector<Stroke> strokes(silhouettes.size());
    std::ranges::transform(silhouettes, strokes.begin(), &Silhouette::stroke);
    return strokes;
}

/// Calls `visit(point, stroke, share, distance)`, with indices, where a point is within `reach_px` of a stroke.
template <class Visit>
void for_each_near(std::span<const glm::vec2> points, std::span<const Stroke> strokes, float reach_px,
                   const Visit& visit) {
    if (points.empty()) return;
    const Box<glm::vec2> bounds = bounds_of(points);
    const float cell_px =
        std::max((bounds.size().x + bounds.size().y) / std::sqrt(static_cast<float>(points.size())) / 4, 1.0F);
    const auto cell_of = [&](glm::vec2 point) {
        return glm::uvec2((glm::clamp(point, bounds.low, bounds.high) - bounds.low) / cell_px);
    };
    const std::size_t columns = cell_of(bounds.high).x + 1;
    const Buckets<std::uint32_t> cells(columns * (cell_of(bounds.high).y + 1), [&](const auto& file) {
        for (std::uint32_t at = 0; at < points.size(); ++at)
            file(cell_of(points[at]).y * columns + cell_of(points[at]).x, at);
    });
    for (std::uint32_t number = 0; number < strokes.size(); ++number) {
        const auto [from, to] = strokes[number];
        const int steps = 1 + static_cast<int>(length_of(strokes[number]) / cell_px);
        for (int step = 0; step < steps; ++step) {
            const glm::vec2 a = glm::mix(from, to, static_cast<float>(step) / static_cast<float>(steps));
            const glm::vec2 b = a + (to - from) / static_cast<float>(steps);
            const glm::uvec2 low = cell_of(glm::min(a, b) - reach_px);
            const glm::uvec2 high = cell_of(glm::max(a, b) + reach_px);
            for (std::size_t row = low.y; row <= high.y; ++row) {
                for (const std::uint32_t at : cells.between(row * columns + low.x, row * columns + high.x + 1)) {
                    const double share = nearest_share(Vec2(points[at]), Vec2(from), Vec2(to));
                    const double squared = length_squared(glm::mix(Vec2(from), Vec2(to), share) - Vec2(points[at]));
                    if (squared <= reach_px * reach_px) visit(at, number, share, std::sqrt(squared));
                }
            }
        }
    }
}

/// Three for each stroke.
std::vector<glm::vec2> ends_and_middles(std::span<const Stroke> strokes) {
    std::vector<glm::vec2> points;
    points.reserve(3 * strokes.size());
    for (const auto [from, to] : strokes) points.insert(points.end(), {from, (from + to) / 2.0F, to});
    return points;
}

/// Hidden zigzags just behind the outline would only thicken it.
void drop_those_beside(std::vector<Silhouette>& hidden, std::span<const Stroke> visible) {
    constexpr float beside_px = 1.5F;
    const std::vector<glm::vec2> points = ends_and_middles(strokes_of(hidden));
    std::vector<bool> is_beside(points.size());
    for_each_near(points, visible, beside_px,
                  [&](std::uint32_t point, std::uint32_t, double, double) { is_beside[point] = true; });
    std::size_t kept = 0;
    for (std::size_t at = 0; at < hidden.size(); ++at)
        if (!is_beside[3 * at] || !is_beside[3 * at + 1] || !is_beside[3 * at + 2]) hidden[kept++] = hidden[at];
    hidden.resize(kept);
}

/// Where a stroke passes behind another, cuts that one in two, so that the three share a point.
void join_at_crossings(std::vector<Silhouette>& silhouettes, float reach_px) {
    struct Junction {
        std::uint32_t host = UINT32_MAX;
        double share = 0;
        std::uint32_t end = 0;
        double distance = std::numeric_limits<double>::infinity();
    };
    const std::vector<Stroke> strokes = strokes_of(silhouettes);
    std::vector<Junction> junctions;
    std::vector<glm::vec2> points;
    for (std::uint32_t end = 0; end < 2 * strokes.size(); ++end) {
        if (silhouettes[end / 2].ends[end % 2] != End::cut) continue;
        junctions.push_back({.end = end});
        points.push_back(point_of(strokes, end));
    }
    for_each_near(points, strokes, reach_px,
                  [&](std::uint32_t point, std::uint32_t host, double share, double distance) {
                      Junction& junction = junctions[point];
                      if (host != junction.end / 2 && distance < junction.distance)
                          junction = {host, share, junction.end, distance};
                  });
    std::erase_if(junctions, [](const Junction& junction) { return junction.host == UINT32_MAX; });
    std::ranges::sort(junctions, {}, [](const Junction& one) { return std::tuple(one.host, one.share, one.end); });
    const auto place_of = [&](const Junction& junction) {
        return glm::vec2(glm::mix(Vec2(strokes[junction.host].from), Vec2(strokes[junction.host].to), junction.share));
    };
    for (const Junction& junction : junctions) {
        Stroke& stroke = silhouettes[junction.end / 2].stroke;
        (junction.end % 2 == 0 ? stroke.from : stroke.to) = place_of(junction);
    }
    for (const Junction& junction : junctions) {
        if (junction.share == 0 || junction.share == 1) continue;
        Silhouette before = silhouettes[junction.host];
        Silhouette& rest = silhouettes[junction.host];
        before.stroke.to = rest.stroke.from = place_of(junction);
        before.ends[1] = rest.ends[0] = End::cut;
        silhouettes.push_back(before);
    }
    std::erase_if(silhouettes, [](const Silhouette& one) { return one.stroke.from == one.stroke.to; });
}

/// A stretch of silhouette between two points that must stay where they are.
struct Run {
    Polyline points;
    std::array<bool, 2> meets_line{}; ///< Whether each end lies on a crease or a border.
};

/// Silhouettes as strokes that meet at points, from which some can be taken away.
class Graph {
public:
    explicit Graph(std::span<const Silhouette> silhouettes)
        : silhouettes_(silhouettes), strokes_(strokes_of(silhouettes)), points_(ends_by_point(strokes_)),
          point_of_(2 * strokes_.size()), degrees_(points_.size()), is_gone_(strokes_.size()) {
        for (std::uint32_t point = 0; point < points_.size(); ++point) {
            degrees_[point] = points_[point].size();
            for (const std::uint32_t end : points_[point]) point_of_[end] = point;
        }
    }

    /// The shortest first, so that one prong of a fork stays.
    void cut_spurs() {
        std::vector<std::pair<float, std::uint32_t>> tips;
        for (std::uint32_t end = 0; end < point_of_.size(); ++end)
            if (is_tip(end)) tips.emplace_back(walk(end), end);
        std::ranges::sort(tips);
        for (const auto& [first_length, tip] : tips) {
            if (is_gone_[tip / 2] || !is_spur(walk(tip))) continue;
            for (const std::uint32_t end : run_) {
                is_gone_[end / 2] = true;
                --degrees_[point_of_[end]];
                --degrees_[point_of_[end ^ 1]];
            }
        }
    }

    /// What is left. Nothing may follow.
    std::vector<Run> take_runs() {
        std::vector<Run> runs;
        for (const bool loops : {false, true}) {
            for (std::uint32_t first = 0; first < point_of_.size(); ++first) {
                if (is_gone_[first / 2] || (!loops && onward(first) != none)) continue;
                Run& run = runs.emplace_back(Run{{point_of(strokes_, first)}, {kind_of(first) == End::on_line}});
                for (std::uint32_t end = first; end != none && !is_gone_[end / 2]; end = onward(end ^ 1)) {
                    is_gone_[end / 2] = true;
                    run.points.push_back(point_of(strokes_, end ^ 1));
                    run.meets_line[1] = kind_of(end ^ 1) == End::on_line;
                }
            }
        }
        return runs;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::size_t longest_walk = 16;

    [[nodiscard]] End kind_of(std::uint32_t end) const { return silhouettes_[end / 2].ends[end % 2]; }

    /// A ridge among twisted quads runs on to the border, or out of the picture.
    [[nodiscard]] bool is_tip(std::uint32_t end) const {
        return degrees_[point_of_[end]] == 1 && (kind_of(end) == End::free || silhouettes_[end / 2].is_twist);
    }

    /// The one other end at the same point, unless a crease or a border passes through it.
    [[nodiscard]] std::uint32_t onward(std::uint32_t end) const {
        if (degrees_[point_of_[end]] != 2 || kind_of(end) == End::on_line) return none;
        for (const std::uint32_t other : points_[point_of_[end]])
            if (other != end && !is_gone_[other / 2]) return other;
        return none;
    }

    /// Sets `run_` to the ends at which a walk from a tip enters its strokes, and returns its length.
    float walk(std::uint32_t tip) {
        float length = 0;
        run_.clear();
        for (std::uint32_t end = tip; end != none && run_.size() < longest_walk; end = onward(end ^ 1)) {
            run_.push_back(end);
            length += length_of(strokes_[end / 2]);
        }
        return length;
    }

    [[nodiscard]] bool is_spur(float length) const {
        constexpr std::size_t few_strokes = 3;
        constexpr float alongside_cosine = 0.8F;
        const std::uint32_t root = run_.back() ^ 1;
        const std::size_t degree = degrees_[point_of_[root]];
        if (degree == 1) return kind_of(root) == End::free && kind_of(run_.front()) == End::free && length < grain_px;
        if (degree == 2 || (length > grain_px && run_.size() > few_strokes)) return false;
        const glm::vec2 way = unit_or(point_of(strokes_, run_.front()) - point_of(strokes_, root), glm::vec2(0));
        return length < grain_px / 4 || std::ranges::any_of(points_[point_of_[root]], [&](std::uint32_t other) {
                   const glm::vec2 other_way = point_of(strokes_, other ^ 1) - point_of(strokes_, other);
                   return other != root && !is_gone_[other / 2] &&
                          glm::dot(way, other_way) > alongside_cosine * glm::length(other_way);
               });
    }

    std::span<const Silhouette> silhouettes_;
    std::vector<Stroke> strokes_;
    Buckets<std::uint32_t> points_;
    std::vector<std::uint32_t> point_of_; ///< For each end.
    std::vector<std::size_t> degrees_;    ///< For each point: how many strokes are left at it.
    std::vector<bool> is_gone_;
    std::vector<std::uint32_t> run_;
};

/// Where a line doubles back for a moment and then goes on, the two cusps become one point.
void drop_switchbacks(Polyline& line) {
    std::size_t count = 0;
    for (const glm::vec2 point : line) {
        line[count++] = point;
        while (count >= 4) {
            const std::span<glm::vec2> last(&line[count - 4], 4);
            const glm::vec2 back = last[2] - last[1];
            const auto is_opposite = [&](glm::vec2 way) {
                return glm::dot(way, back) < -0.7F * glm::length(way) * glm::length(back);
            };
            if (glm::length(back) > grain_px || !is_opposite(last[1] - last[0]) || !is_opposite(last[3] - last[2]))
                break;
            last[1] = (last[1] + last[2]) / 2.0F;
            last[2] = last[3];
            --count;
        }
    }
    line.resize(count);
}

/// Evens out short strokes that turn left and right by turns. A convex line is left as it is, and so are the ends.
void smooth_zigzags(Polyline& line) {
    constexpr int passes = 4;
    constexpr float greatest_step_px = 0.25F;
    Polyline old;
    for (int pass = 0; pass < passes && line.size() > 3; ++pass) {
        old = line;
        const auto turn = [&](std::size_t at) {
            return at > 0 && at + 1 < old.size() ? cross(Vec2(old[at] - old[at - 1]), Vec2(old[at + 1] - old[at])) : 0;
        };
        for (std::size_t at = 1; at + 1 < old.size(); ++at) {
            const float before = glm::distance(old[at - 1], old[at]);
            const float after = glm::distance(old[at], old[at + 1]);
            if (std::max(before, after) > grain_px || std::min(turn(at - 1) * turn(at), turn(at) * turn(at + 1)) >= 0)
                continue;
            const glm::vec2 step = (glm::mix(old[at - 1], old[at + 1], before / (before + after)) - old[at]) / 2.0F;
            line[at] += step * (greatest_step_px / std::max(glm::length(step), greatest_step_px));
        }
    }
}

/// A tiny loop without width is the rim of one face that leans from the eye.
bool is_speck(const Polyline& line) {
    constexpr double least_roundness = 0.01; // its area over its length squared; a circle has 0.08
    if (line.front() != line.back()) return false;
    const std::vector<Vec2> loop(line.begin(), line.end());
    const double length = path_length(loop, false);
    return length < 3 * grain_px && std::abs(signed_area(loop)) < least_roundness * length * length;
}

/// Where the outline is double for a short way, drops one of the two, the shorter first.
void drop_doubles(std::vector<Run>& runs) {
    constexpr float beside_px = 0.8F;
    const auto span_of = [](const Run& run) {
        return std::pair(run.points.size(), length_squared(run.points.back() - run.points.front()));
    };
    std::ranges::stable_sort(runs, {}, span_of);
    std::vector<Stroke> strokes;
    std::vector<std::size_t> owners; // of the strokes
    for (std::size_t run = 0; run < runs.size(); ++run) {
        for (std::size_t at = 1; at < runs[run].points.size(); ++at) {
            strokes.push_back({runs[run].points[at - 1], runs[run].points[at]});
            owners.push_back(run);
        }
    }
    const std::vector<glm::vec2> points = ends_and_middles(strokes);
    std::vector<std::pair<std::uint32_t, std::size_t>> besides; // a point, and a later run that passes it
    for_each_near(points, strokes, beside_px, [&](std::uint32_t point, std::uint32_t stroke, double, double) {
        if (owners[stroke] > owners[point / 3]) besides.emplace_back(point, owners[stroke]);
    });
    std::ranges::sort(besides);
    // From the last to the first, so that a run goes only where another is known to stay.
    std::vector<bool> stays(runs.size());
    for (std::size_t point = points.size(); point-- > 0;) {
        bool is_covered = false;
        for (; !besides.empty() && besides.back().first == point; besides.pop_back())
            is_covered |= stays[besides.back().second];
        const std::size_t run = owners[point / 3];
        if (!is_covered || runs[run].meets_line[0] || runs[run].meets_line[1] ||
            length_of(strokes[point / 3]) > grain_px)
            stays[run] = true;
    }
    for (std::size_t run = 0; run < runs.size(); ++run)
        if (!stays[run]) runs[run].points.clear();
    std::erase_if(runs, [](const Run& run) { return run.points.empty(); });
}

/// Strokes that close the small gaps between loose ends.
void add_bridges(std::span<const Run> runs, std::vector<Stroke>& strokes) {
    constexpr float widest_gap_px = 4;
    std::vector<Stroke> spans;
    spans.reserve(runs.size());
    for (const Run& run : runs) spans.push_back({run.points.front(), run.points.back()});
    const Buckets<std::uint32_t> points = ends_by_point(spans);
    std::vector<glm::vec2> ends;
    for (std::size_t point = 0; point < points.size(); ++point)
        if (points[point].size() == 1 && !runs[points[point][0] / 2].meets_line[points[point][0] % 2])
            ends.push_back(point_of(spans, points[point][0]));
    for (const auto [a, b] : near_pairs(ends, widest_gap_px)) strokes.push_back({ends[a], ends[b]});
}

void add_tidied(Marks& marks, Precision precision) {
    Graph graph(marks.silhouettes);
    graph.cut_spurs();
    std::vector<Run> runs = graph.take_runs();
    std::erase_if(runs, [](const Run& run) { return is_speck(run.points); });
    if (precision == Precision::exact) {
        drop_doubles(runs);
        add_bridges(runs, marks.strokes);
    }
    for (auto& [line, meets_line] : runs) {
        drop_switchbacks(line);
        smooth_zigzags(line);
        for (std::size_t at = 1; at < line.size(); ++at) marks.strokes.push_back({line[at - 1], line[at]});
    }
    marks.silhouettes = {};
}

} // namespace

void tidy_silhouettes(Linework& linework, Precision precision) {
    if (linework.visible.silhouettes.empty() && linework.hidden.silhouettes.empty()) return;
    drop_those_beside(linework.hidden.silhouettes, strokes_of(linework.visible.silhouettes));
    join_at_crossings(linework.visible.silhouettes, precision == Precision::exact ? 0.03F : 0.5F);
    add_tidied(linework.visible, precision);
    add_tidied(linework.hidden, precision);
}

} // namespace diorama::wire
