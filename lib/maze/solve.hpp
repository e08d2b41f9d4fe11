#pragma once

#include "base/image.hpp"
#include "base/limits.hpp"
#include "maze/ends.hpp"
#include "maze/page.hpp"
#include "maze/search.hpp"

namespace diorama::maze {

inline constexpr Limit longest_side{"pixels or cells along one side of a maze", 100'000};

struct SolveOptions {
    GivenEnds given;
    std::optional<int> threshold; ///< The lightness at or below which a pixel is dark.
    std::optional<WallTone> tone; ///< With a threshold, the default is dark; else it is judged from the picture.
};

enum class Verdict { solved, no_route, ends_not_found };

[[nodiscard]] std::string_view name_of(Verdict verdict);

struct Solution {
    Verdict verdict = Verdict::ends_not_found;
    std::string problem; ///< Why it is not solved.
    Plan plan;
    Ends ends;
    Path path; ///< The shortest route. Without a solution, a route that was not trusted, if there was one.
};

/// Throws Error for a given end that lies beyond the picture.
[[nodiscard]] Solution solve_image(const Image& image, const SolveOptions& options);

/// Throws Error if `end`, the value of `option`, lies beyond a picture of `size`.
void require_within(std::optional<Pixel> end, Pixel size, std::string_view option);

} // namespace diorama::maze
