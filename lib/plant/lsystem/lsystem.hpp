#pragma once

#include "base/io/input.hpp"
#include "base/limits.hpp"

#include <array>
#include <string>
#include <vector>

/// Bracketed, stochastic L-systems without parameters or context (Prusinkiewicz and Lindenmayer, The Algorithmic
/// Beauty of Plants, chapter 1).
namespace diorama::plant {

inline constexpr Limit symbol_limit{"symbols in all iterations of an L-system", 100'000'000};

struct Production {
    std::string word;
    double weight = 1;
};

struct LSystem {
    std::string axiom;
    std::array<std::vector<Production>, 128> rules; ///< By ASCII symbol. One without a rule stays as it is.
    int iterations = 0;
    double angle_deg = 90;
    double step_m = 0.1;
    double shortening = 0.8;     ///< What `"` multiplies the step by.
    double thinning = 0.707;     ///< What `!` multiplies the radius by.
    double radius_m = 0;         ///< At the start; 0 to let it follow from the size of the figure.
    double leaf_length_m = 0;    ///< 0 for one step.
    std::string drawing_symbols; ///< Each draws a step.
    std::string leaf_symbols = "L";
};

/// Throws Error, naming the entry, for an unknown key, a value out of range or brackets that do not match.
[[nodiscard]] LSystem read_lsystem(Document document);

/// The word after all the iterations. Throws Error past the limit on symbols.
[[nodiscard]] std::string rewrite(const LSystem& system, std::uint64_t seed);

} // namespace diorama::plant
