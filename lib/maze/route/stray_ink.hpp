#pragma once

#include "maze/route/verify.hpp"

#include <array>

namespace diorama::maze {

/// The ink on the page that is no wall in an answer's plan, and that its route has no excuse to cross: all but the
/// signs, what crowds the ends, and lines that someone drew along the corridors.
class StrayInk {
public:
    StrayInk(const Answer& answer, const Evidence& evidence);

    /// The least strictness at which ink bars a route, so that it cannot edge past.
    [[nodiscard]] int first_bar(const Route& route);

    /// Another route between the same ends, which avoids what bars that of `answer`. It has its own plan.
    [[nodiscard]] std::optional<Answer> way_round(const Answer& answer);

    /// Walls leave a maze in one piece or two. Grid lines and ruled paper cut it into many.
    [[nodiscard]] bool is_grid(int strictness) const;

    /// Whether there is as much ink as a wall or two have. A watermark or a stain has far more.
    [[nodiscard]] bool is_one_line(int strictness);

private:
    [[nodiscard]] const Bitmap& at(int strictness);
    [[nodiscard]] Bitmap band_round(const Route& route) const;

    std::shared_ptr<const Plan> plan_;
    EndPair ends_;
    const Page& page_;
    Bitmap excused_;
    std::array<std::optional<Bitmap>, Page::most_strict + 1> ink_;
};

} // namespace diorama::maze
