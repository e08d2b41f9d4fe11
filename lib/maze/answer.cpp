#include "maze/answer.hpp"

#include <fmt/format.h>

namespace diorama::maze {
namespace {

/// What a maze without ends scores in their place: enough to outweigh weak ends in a worse reading.
constexpr double weight_without_ends = 1.9;
/// Few mazes have no solution.
constexpr double blocked_doubt = 1;

} // namespace

Answer without_ends(Answer draft, std::string flaw) {
    draft.score += weight_without_ends;
    draft.flaw = std::move(flaw);
    return draft;
}

Answers with_routes(const Answer& draft, const KnownEnds& known, double least_score) {
    constexpr std::size_t most_searched = 4;
    const std::vector<EndPair> pairs = pair_up(draft.candidates, known, draft.plan->corridor.usual);
    if (pairs.empty())
        return {without_ends(draft, draft.candidates.empty() && !known.start && !known.goal
                                        ? "no ends were found"
                                        : "only one end was found")};
    // Signs tell a plan's true ends from its others. Only two that agree make it likelier than a plan that needs none.
    const bool signs_agree = pairs[0].start.start_hint > 0 && pairs[0].goal.start_hint < 0;
    const double surplus = std::max(pairs[0].weight - 2 * sure_weight - (signs_agree ? 1 : 0), 0.0);
    Answers answers;
    for (std::size_t index = 0; index < pairs.size() && pairs[index].weight > pairs[0].weight - 2 * least_lead;
         ++index) {
        Answer answer = draft;
        answer.score += pairs[index].weight - surplus;
        if (answer.score < least_score) break;
        if (index == most_searched) {
            answer.flaw = fmt::format("{} places could be an end", draft.candidates.size());
            answers.push_back(std::move(answer));
            break;
        }
        answer.ends = pairs[index];
        std::vector<Route> routes = propose_routes(*draft.plan, pairs[index]);
        if (routes.empty()) {
            answer.flaw = "no route joins the ends";
            answer.score -= blocked_doubt;
        }
        routes.resize(std::max<std::size_t>(routes.size(), 1));
        for (Route& route : routes) answers.emplace_back(answer).route = std::move(route);
    }
    return answers;
}

std::optional<Answer> misplaced(const Answer& draft, const GivenEnds& given, const KnownEnds& known) {
    const bool is_start_lost = given.start && !known.start;
    if (!is_start_lost && (!given.goal || known.goal)) return {};
    return without_ends(draft, fmt::format("the {} is not in a corridor", is_start_lost ? "start" : "goal"));
}

const Answer& highest_scoring(const Solution& solution) {
    return *std::ranges::max_element(solution.answers, {}, &Answer::score);
}

double offset_of(const End& end, const Answer& answer) {
    return std::min(distance_between(end.at, answer.ends->start.at), distance_between(end.at, answer.ends->goal.at));
}

bool have_same_ends(const Answer& a, const Answer& b) {
    const auto is_same = [&](const End& one, const End& other) {
        const double corridor = a.plan->corridor.usual;
        return distance_between(one.at, other.at) <
               (corridor > 2 ? 2 * corridor + a.plan->wall_px : 1) + std::max(one.radius_px, other.radius_px);
    };
    return (is_same(a.ends->start, b.ends->start) && is_same(a.ends->goal, b.ends->goal)) ||
           (is_same(a.ends->start, b.ends->goal) && is_same(a.ends->goal, b.ends->start));
}

} // namespace diorama::maze
