#pragma once

#include "base/dispatch.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

/// Four numbers at a time, in the vector types that GCC and Clang offer on every processor. Arithmetic, comparisons
/// and `?:` work lane by lane, with the results that plain numbers would give.
namespace diorama::lanes {

inline constexpr int count = 4;

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));
using Shorts = std::uint16_t __attribute__((vector_size(16)));
using Bytes = std::uint8_t __attribute__((vector_size(16)));

inline constexpr Floats ramp{0, 1, 2, 3};

/// Calls `work`, which must not throw, in code made for the processor at hand.
template <class Work>
DIORAMA_FOR_EACH_PROCESSOR void for_this_processor(const Work& work) {
    work();
}

[[nodiscard]] inline Floats all(float value) {
    return Floats{value, value, value, value};
}

/// The lanes of these numbers, counted through `first` and then `second`.
template <int... numbers, class Lanes>
[[nodiscard]] Lanes pick(Lanes first, Lanes second) {
#ifdef __clang__
    return __builtin_shufflevector(first, second, numbers...);
#else
    return __builtin_shuffle(first, second, decltype(first < second){numbers...});
#endif
}

template <class Lanes>
[[nodiscard]] Lanes max(Lanes a, Lanes b) {
    return a > b ? a : b;
}

// GCC does not find the single instructions for these by itself.
#ifdef __SSE__
/// A bit for each lane in which a comparison holds.
[[nodiscard]] inline unsigned bits(Ints truth) {
    return static_cast<unsigned>(_mm_movemask_ps(std::bit_cast<Floats>(truth)));
}
/// NaN gives `high`.
[[nodiscard]] inline Floats clamp(Floats value, Floats low, Floats high) {
    return _mm_max_ps(_mm_min_ps(value, high), low);
}
[[nodiscard]] inline Floats sqrt(Floats value) {
    return _mm_sqrt_ps(value);
}
#else
[[nodiscard]] inline unsigned bits(Ints truth) {
    const Ints weights = truth & Ints{1, 2, 4, 8};
    return static_cast<unsigned>(weights[0] | weights[1] | weights[2] | weights[3]);
}
[[nodiscard]] inline Floats clamp(Floats value, Floats low, Floats high) {
    return max(value < high ? value : high, low);
}
[[nodiscard]] inline Floats sqrt(Floats value) {
    return Floats{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
}
#endif

/// Whether a comparison holds in any lane.
[[nodiscard]] inline bool any(Ints truth) {
    return bits(truth) != 0;
}

[[nodiscard]] inline Floats saturate(Floats value) {
    return clamp(value, all(0), all(1));
}

[[nodiscard]] inline Floats abs(Floats value) {
    return std::bit_cast<Floats>(std::bit_cast<Ints>(value) & INT32_MAX);
}

/// What is left above the whole number below, for values within the range of an `int`.
[[nodiscard]] inline Floats fraction(Floats value) {
    const Floats rest = value - __builtin_convertvector(__builtin_convertvector(value, Ints), Floats);
    return rest < 0 ? rest + 1 : rest;
}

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

/// Four numbers from 0 to 255, rounded down to bytes. Each lane of the result holds all four.
[[nodiscard]] inline Words to_bytes(Floats value) {
    const auto wide = std::bit_cast<Bytes>(__builtin_convertvector(value, Ints));
    return std::bit_cast<Words>(pick<0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12>(wide, wide));
}

/// Eight bytes, each in a lane.
[[nodiscard]] inline Shorts load_widened(const void* source) {
    using Halves = std::uint64_t __attribute__((vector_size(16)));
    const auto bytes = std::bit_cast<Bytes>(Halves{load<std::uint64_t>(source), 0});
    return std::bit_cast<Shorts>(pick<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(bytes, Bytes{}));
}

/// The first four lanes.
[[nodiscard]] inline Floats low_floats(Shorts values) {
    return __builtin_convertvector(std::bit_cast<Ints>(pick<0, 8, 1, 9, 2, 10, 3, 11>(values, Shorts{})), Floats);
}

/// The rounded mean of four words, or of four `Words`, byte by byte.
template <class Word>
[[nodiscard]] Word mean_of_bytes(Word a, Word b, Word c, Word d) {
    constexpr std::uint32_t even = 0x00FF00FF;
    const auto mean = [&](int shift) {
        return ((a >> shift & even) + (b >> shift & even) + (c >> shift & even) + (d >> shift & even) + 0x00020002) >>
                   2 &
               even;
    };
    return mean(0) | mean(8) << 8;
}

} // namespace diorama::lanes
