#pragma once

#include "base/random.hpp"
#include "geometry/vector.hpp"

#include <numbers>

namespace diorama::plant {

/// How cells differ from one another. At a variation of 0 every draw is its mean, whatever the seed.
class Chance {
public:
    Chance(Random random, double variation) : origin_(random), random_(random), variation_(variation) {}

    /// An independent source for `key`, the same however many draws were made from this one.
    [[nodiscard]] Chance branch(std::uint64_t key) const { return {origin_.stream(key), variation_}; }

    /// Bell-shaped about 0, with the variation as its deviation. Its tails end at 3.5 deviations: there are no freaks.
    double deviation() {
        const std::uint64_t bits = random_.bits();
        constexpr std::uint64_t part = 0xFFFF;
        const auto sum_of_four =
            static_cast<int>((bits & part) + (bits >> 16 & part) + (bits >> 32 & part) + (bits >> 48));
        return (sum_of_four * (1.0 / part) - 2) * std::numbers::sqrt3 * variation_;
    }

    /// A positive factor with a median of 1, as often doubled as halved.
    double factor(double spread) {
        const double step = spread * deviation();
        return step > 0 ? 1 + step : 1 / (1 - step);
    }

    Vec3 offset() {
        const double x = deviation();
        const double y = deviation();
        return {x, y, deviation()};
    }

    double uniform() { return variation_ > 0 ? random_.uniform() : 0.5; }
    bool happens(double probability) { return uniform() < probability; }

private:
    Random origin_;
    Random random_;
    double variation_;
};

} // namespace diorama::plant
