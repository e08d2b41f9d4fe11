#include "base/maths.hpp"

#include <sleef.h>

// SLEEF's "cinz" variants are those built to agree across processors.
namespace diorama::maths {

SinCos sin_cos(double angle_rad) {
    const auto [sine, cosine] = Sleef_cinz_sincosd1_u35purec(angle_rad);
    return {sine, cosine};
}

SinCos sin_cos_deg(double angle_deg) {
    const auto [sine, cosine] = Sleef_cinz_sincospid1_u05purec(angle_deg / 180);
    return {sine, cosine};
}

double sin(double angle_rad) {
    return Sleef_cinz_sind1_u35purec(angle_rad);
}

double cos(double angle_rad) {
    return Sleef_cinz_cosd1_u35purec(angle_rad);
}

double tan(double angle_rad) {
    return Sleef_cinz_tand1_u35purec(angle_rad);
}

double asin(double x) {
    return Sleef_cinz_asind1_u35purec(x);
}

double atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u35purec(y, x);
}

double exp(double x) {
    return Sleef_cinz_expd1_u10purec(x);
}

double log(double x) {
    return Sleef_cinz_logd1_u35purec(x);
}

double log10(double x) {
    return log(x) / std::numbers::ln10;
}

double pow(double base, double exponent) {
    // A fraction of the cost of a correctly rounded power.
    return exponent == 0 ? 1 : exp(exponent * log(base));
}

} // namespace diorama::maths
