#include "extract/traced_roads.hpp"

#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "extract/measures.hpp"
#include "extract/propose/readings.hpp"
#include "extract/ruler.hpp"
#include "extract/verify/full_width.hpp"
#include "extract/verify/verifier.hpp"
#include "geometry/polyline.hpp"

#include <fmt/format.h>

namespace diorama::extract {
namespace {

struct Tried {
    std::vector<Road> roads;
    std::vector<std::string> notes;
    bool may_settle = false;
    bool settled = false; ///< The last road leaves no room for a rival.
};

void try_reading(Tried& tried, const Reading& reading, const Verifier& verifier, const ReadOptions& options) {
    const Layer layer = layer_of(reading.surface);
    // What stands in the free space of a robot's map is an obstacle.
    const bool may_have_paint = !verifier.drawing().free_space && !verifier.drawing().is_grey_map();
    std::size_t count = 0;
    for (std::size_t piece = 0; piece < layer.likely; ++piece)
        for (const Surface& surface : surfaces_of(layer, piece, may_have_paint))
            for (Trace& trace : trace_lines(surface, layer.seed_of(piece), verifier.drawing().ink.mask)) {
                const std::string name = ++count == 1 ? reading.name : fmt::format("{}.{}", reading.name, count);
                if (options.reading && name != *options.reading) continue;
                widen_centre_line(trace, verifier.drawing().image, reading.times_thinner);
                const Verdict verdict = verifier.judge(trace, options.closed);
                const std::string words =
                    fmt::format("{} {}, near {}", trace.line.closed ? "a loop" : "an open course", reading.words,
                                options.placement.position_text(bounds_of(trace.line.points).centre()));
                trace.drawn.clear();
                tried.roads.push_back({{words, "--reading " + name, verdict.score, verdict.flaw}, std::move(trace)});
                tried.notes.push_back(fmt::format("reading {}: {}", name, verdict.summary));
                tried.settled = tried.may_settle && verdict.beyond_doubt;
                if (tried.settled) return;
            }
}

Tried try_proposer(const Proposer& propose, const Verifier& verifier, const ReadOptions& options, bool is_first) {
    Tried tried{.may_settle = is_first};
    for (const Reading& reading : propose())
        if (!tried.settled && (!options.reading || options.reading->starts_with(reading.name)))
            try_reading(tried, reading, verifier, options);
    return tried;
}

/// Whether nearly all of `line` keeps within `reach` of the other, and passes along it in one direction.
bool keeps_to(const Line& line, const Line& other, double reach) {
    constexpr double samples = 200;
    constexpr double most_astray = 0.015;
    constexpr double most_against = 0.15;
    const Ruler ruler(other);
    const std::vector<Vec2> points =
        resample(line.points, line.closed, path_length(line.points, line.closed) / samples);
    double astray = 0;
    double against = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Foot foot = ruler.nearest(points[index]);
        astray += foot.off > reach ? 1 : 0;
        const Vec2 along_other = tangent_at(other.points, other.closed, foot.segment);
        against += glm::dot(tangent_at(points, line.closed, index), along_other) < 0 ? 1 : 0;
    }
    return astray <= most_astray * samples && std::min(against, samples - against) <= most_against * samples;
}

bool agree(const Road& a, const Road& b) {
    const double reach = std::max(std::max(a.trace.width, b.trace.width) / 2, 2.0);
    return a.trace.line.closed == b.trace.line.closed && keeps_to(a.trace.line, b.trace.line, reach) &&
           keeps_to(b.trace.line, a.trace.line, reach);
}

bool lie_apart(const Trace& a, const Trace& b) {
    const Ruler ruler(b.line);
    const double reach = std::max(a.width, b.width) + extent_of(b.line.points) / 20;
    return share_of(a.line.points, [&](Vec2 at) { return ruler.nearest(at).off > reach; }) > 0.5;
}

/// Readings seldom go wrong in the same way, so a course gains by each that finds it too. It gains no more than
/// `margin`, and so cannot win over one that fits the picture better.
void reward_agreement(std::vector<Road>& roads, double margin) {
    constexpr double most_votes = 3;
    std::ranges::stable_sort(roads, is_likelier);
    const double least = roads[0].score - 3 * margin;
    std::vector<std::pair<Road*, double>> leaders;
    for (Road& road : roads) {
        if (!road.passed() || road.score < least) break;
        const auto same = std::ranges::find_if(leaders, [&](const auto& leader) { return agree(*leader.first, road); });
        if (same == leaders.end()) {
            leaders.emplace_back(&road, 0);
        } else {
            ++same->second;
        }
    }
    for (const auto& [road, votes] : leaders) road->score += margin * std::min(votes / most_votes, 1.0);
}

} // namespace

Decision<Road> trace_roads(const Drawing& drawing, const ReadOptions& options) {
    constexpr double margin = 0.025; // of the best score
    constexpr std::size_t most_shown = 4;
    const Verifier verifier(drawing);
    const std::vector<Proposer> proposers = proposers_for(drawing);
    std::vector<Tried> all{try_proposer(proposers[0], verifier, options, true)};
    if (!all[0].settled) {
        all.resize(proposers.size());
        parallel_for(proposers.size() - 1, 1, [&](std::size_t index, std::size_t) {
            all[index + 1] = try_proposer(proposers[index + 1], verifier, options, false);
        });
    }

    std::vector<Road> roads;
    for (Tried& tried : all) {
        std::ranges::move(tried.roads, std::back_inserter(roads));
        if (options.note) std::ranges::for_each(tried.notes, options.note);
    }
    if (roads.empty() && options.reading)
        throw Error(fmt::format("--reading {} finds no line in this picture", in_quotes(*options.reading)),
                    "leave it out, and -v lists the readings");
    if (roads.empty()) return {};
    const double best = std::ranges::max_element(roads, {}, &Road::score)->score;
    // Comparing lines takes time, and these are neither rivals nor worth showing.
    std::erase_if(roads, [&](const Road& road) { return !road.passed() && road.score < best / 4; });
    reward_agreement(roads, margin * best);
    Decision<Road> decision = decide(std::move(roads), margin * best, agree);
    std::vector<Road>& kept = decision.answers;
    // The margin is fit for two ways through one road. Of two roads, the larger need not be the one that is meant.
    const auto is_second_course = [&](const Road& other) {
        constexpr double nearly_as_likely = 0.8;
        return other.passed() && other.score > nearly_as_likely * kept[0].score &&
               lie_apart(other.trace, kept[0].trace);
    };
    decision.verified = decision.verified && std::none_of(kept.begin() + 1, kept.end(), is_second_course);
    std::ranges::stable_sort(kept.begin() + 1, kept.end(), std::greater{}, &Road::score);
    const auto is_no_road = [](const Road& road) { return road.flaw.starts_with(no_course); };
    kept.erase(std::remove_if(kept.begin() + 1, kept.end(), is_no_road), kept.end());
    kept.resize(std::min(kept.size(), most_shown));
    return decision;
}

} // namespace diorama::extract
