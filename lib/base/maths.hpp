#pragma once

#include <numbers>

/// Functions that give the same bits on every machine, which libm's do not. `std::sqrt` and rounding are exact anyway.
namespace diorama::maths {

inline constexpr double pi = std::numbers::pi;

[[nodiscard]] constexpr double radians(double degrees) {
    return degrees * (pi / 180);
}
[[nodiscard]] constexpr double degrees(double radians) {
    return radians * (180 / pi);
}
[[nodiscard]] constexpr double square(double x) {
    return x * x;
}

struct SinCos {
    double sin;
    double cos;
};

[[nodiscard]] SinCos sin_cos(double angle_rad);
/// Exact at multiples of 90 degrees.
[[nodiscard]] SinCos sin_cos_deg(double angle_deg);

[[nodiscard]] double sin(double angle_rad);
[[nodiscard]] double cos(double angle_rad);
[[nodiscard]] double tan(double angle_rad);
[[nodiscard]] double asin(double x);
[[nodiscard]] double atan2(double y, double x);
[[nodiscard]] double exp(double x);
[[nodiscard]] double log(double x);
[[nodiscard]] double log10(double x);
/// `base` is not negative. Good to about 14 digits.
[[nodiscard]] double pow(double base, double exponent);

} // namespace diorama::maths
