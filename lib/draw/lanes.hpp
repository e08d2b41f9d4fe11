#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

/// Four pixels at a time, in the vector types that GCC and Clang offer on every processor. Arithmetic, comparisons
/// and `?:` work lane by lane, with the results that plain numbers would give.
namespace diorama::lanes {

inline constexpr int count = 4;

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));

inline constexpr Floats ramp{0, 1, 2, 3};

[[nodiscard]] inline Floats all(float value) {
    return Floats{value, value, value, value};
}

/// Whether a comparison holds in any lane.
[[nodiscard]] inline bool any(Ints truth) {
    return (truth[0] | truth[1] | truth[2] | truth[3]) != 0;
}

[[nodiscard]] inline Bytes max(Bytes a, Bytes b) {
    return a > b ? a : b;
}

[[nodiscard]] inline Floats max(Floats a, Floats b) {
    return a > b ? a : b;
}

// GCC does not find the single instructions for these two by itself.
#ifdef __SSE__
[[nodiscard]] inline Floats saturate(Floats value) {
    return __builtin_ia32_maxps(__builtin_ia32_minps(value, all(1)), all(0));
}
[[nodiscard]] inline Floats sqrt(Floats value) {
    return __builtin_ia32_sqrtps(value);
}
#else
[[nodiscard]] inline Floats saturate(Floats value) {
    return max(value < all(1) ? value : all(1), all(0));
}
[[nodiscard]] inline Floats sqrt(Floats value) {
    return Floats{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
}
#endif

template <class Lanes>
[[nodiscard]] Lanes load(const void* source) {
    Lanes value;
    std::memcpy(&value, source, sizeof value);
    return value;
}

template <class Lanes>
void store(void* target, Lanes value) {
    std::memcpy(target, &value, sizeof value);
}

} // namespace diorama::lanes
