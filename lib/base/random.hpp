#pragma once

#include <cstdint>

namespace diorama {

/// A seeded stream of random numbers (SplitMix64), the same on every machine and cheap to create.
/// Draw in separate statements: compilers differ in the order in which they evaluate arguments.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : state_(mix(seed + step)) {}

    /// An independent stream for `key` (a row, a node, a year), which leaves this one as it is.
    [[nodiscard]] constexpr Random stream(std::uint64_t key) const { return Random(state_ ^ mix(key + step)); }

    constexpr std::uint64_t bits() { return mix(state_ += step); }

    /// In [0, 1).
    constexpr double uniform() { return static_cast<double>(static_cast<std::int64_t>(bits() >> 11)) * 0x1p-53; }
    constexpr double uniform(double low, double high) { return low + (high - low) * uniform(); }

    /// In [0, count).
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>((bits() >> 32) * count >> 32);
    }

    constexpr bool chance(double probability) { return uniform() < probability; }

    /// Mean 0, variance 1.
    double normal();

private:
    static constexpr std::uint64_t step = 0x9E3779B97F4A7C15;

    static constexpr std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_;
};

} // namespace diorama
