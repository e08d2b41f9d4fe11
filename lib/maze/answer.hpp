#pragma once

#include "base/limits.hpp"
#include "maze/route/routes.hpp"
#include "vision/decision.hpp"

#include <memory>

namespace diorama::maze {

inline constexpr Limit longest_side{"pixels or cells along one side of a maze", 100'000};

/// By how much the best answer must lead, in points of score.
inline constexpr double least_lead = 0.9;

inline constexpr double lowest_score = -1000;

/// One way to understand a maze, as far as it goes: it may lack the ends, or a route between them.
struct Answer : Rival {
    std::shared_ptr<const FloorPlan> plan;
    double plan_score = 0;
    WallTone tone = WallTone::dark;
    bool may_lack_walls = false; ///< Its reading left out the paler ink.
    bool has_signs = false;      ///< Its reading showed signs, or mended the ink and may have lost some.
    std::vector<End> candidates; ///< Every place that was considered as an end.
    std::optional<EndPair> ends;
    Route route;
    double doubt = 0; ///< What is taken off its score for all that is less than perfect.
    bool is_obscured = false;
    bool has_unread_words = false; ///< They stand at the ends, and may give another direction.

    /// Fails it for a `cause` that lies in the picture, which no other reading can mend.
    void obscure(std::string cause) {
        flaw = std::move(cause);
        is_obscured = true;
    }
    [[nodiscard]] bool has_route() const { return !route.path.empty(); }
};
using Answers = std::vector<Answer>;

/// There is always at least one answer.
using Solution = Decision<Answer>;

/// It may have failed, while one with a lower score passed.
[[nodiscard]] const Answer& highest_scoring(const Solution& solution);

/// How far `end` lies from the nearer end of `answer`, which has ends.
[[nodiscard]] double offset_of(const End& end, const Answer& answer);

/// In either order. Both answers have ends.
[[nodiscard]] bool have_same_ends(const Answer& a, const Answer& b);

/// Completes `draft`, which has a plan and candidates, with each likely pair of ends and each route between them.
/// Pairs that would score less than `least_score` are left out.
[[nodiscard]] Answers with_routes(const Answer& draft, const KnownEnds& known, double least_score = lowest_score);

/// `draft` as an answer that failed before it had ends.
[[nodiscard]] Answer without_ends(Answer draft, std::string flaw);

/// If an end was given and has no place in the plan, the failed answer that says so.
[[nodiscard]] std::optional<Answer> misplaced(const Answer& draft, const GivenEnds& given, const KnownEnds& known);

} // namespace diorama::maze
