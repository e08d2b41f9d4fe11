#pragma once

#include "maze/page.hpp"
#include "maze/plan.hpp"
#include "maze/search.hpp"

namespace diorama::maze {

/// A wall with a flaw gives a short, wrong route, and no sign of trouble. These give it away.
enum class Doubt {
    none,
    neck,   ///< The only route squeezes through a gap far thinner than the corridors.
    faint,  ///< The route does not survive a small change of threshold.
    margin, ///< The route runs through open space for the most part, as one round the outside would.
};

struct Route {
    Path path; ///< Empty if there is none, doubtful or not.
    Doubt doubt = Doubt::none;
};

/// The shortest route that passes through no flaw in a wall. `plan` was made from `page` at `strictness`.
[[nodiscard]] Route find_sound_route(const Page& page, int strictness, const Plan& plan, Pixel start, Pixel goal);

} // namespace diorama::maze
