#include "base/random.hpp"

#include "base/maths.hpp"

#include <cmath>

namespace diorama {

// Leva's ratio of uniforms (ACM TOMS 18, 1992): two ellipses settle all but one draw in a hundred without a logarithm.
double Random::normal() {
    for (;;) {
        const double u = 1 - uniform();
        const double v = 1.7156 * (uniform() - 0.5);
        const double x = u - 0.449871;
        const double y = std::abs(v) + 0.386595;
        const double ellipse = x * x + y * (0.19600 * y - 0.25472 * x);
        if (ellipse < 0.27597 || (ellipse <= 0.27846 && v * v <= -4 * u * u * maths::log(u))) return v / u;
    }
}

} // namespace diorama
