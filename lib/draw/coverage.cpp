#include "draw/coverage.hpp"

#include "draw/lanes.hpp"
#include "geometry/box.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

/// Shorter or flatter than this, a line is treated as a point or as level, which spares a division by zero.
constexpr float negligible_px = 1e-6F;

/// Cuts the line down to its part in `box`, where single precision is enough. False if it has none.
bool clip_to(const Box2& box, Vec2& from, Vec2& to) {
    for (int axis = 0; axis < 2; ++axis) {
        const double low = box.low[axis];
        const double high = box.high[axis];
        if (std::max(from[axis], to[axis]) < low || std::min(from[axis], to[axis]) > high) return false;
        for (Vec2* end : {&from, &to}) {
            const double inside = std::clamp((*end)[axis], low, high);
            if (inside != (*end)[axis]) *end += (to - from) * ((inside - (*end)[axis]) / (to[axis] - from[axis]));
        }
    }
    return true;
}

/// A line with its pen. Coverage falls from full to none over the last pixel of its reach.
struct Stroke {
    glm::vec2 start; ///< With pixel centres at whole numbers.
    glm::vec2 step;  ///< From the start to the end.
    glm::vec2 step_over_length_squared;
    float reach;
    float strength;
};

/// Shades `count` pixels of a row from column `left`, by their distance from the line. `dy` is from the line's start.
template <int count>
inline void shade_run(std::uint8_t* row, int left, float dy, const Stroke& stroke) {
    using lanes::Bytes, lanes::Floats, lanes::Ints;
    const Floats dx = (static_cast<float>(left) + lanes::ramp) - stroke.start.x;
    const Floats along = dx * stroke.step_over_length_squared.x + dy * stroke.step_over_length_squared.y;
    const Floats nearest = lanes::saturate(along);
    const Floats off_x = dx - nearest * stroke.step.x;
    const Floats off_y = dy - nearest * stroke.step.y;
    const Floats inside = lanes::saturate(stroke.reach - lanes::sqrt(off_x * off_x + off_y * off_y));
    const auto wide = std::bit_cast<Bytes>(__builtin_convertvector(inside * stroke.strength + 0.5F, Ints));
    const Bytes shades = __builtin_shufflevector(wide, wide, 0, 4, 8, 12, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    std::int32_t pixels = 0;
    std::memcpy(&pixels, row + left, count);
    pixels = std::bit_cast<Ints>(lanes::max(std::bit_cast<Bytes>(Ints{pixels}), shades))[0];
    std::memcpy(row + left, &pixels, count);
}

/// Visits the pixels within reach, row by row. Runs may overlap and overshoot, since shading twice changes nothing.
template <int count>
void shade_rows(Image& plane, const Stroke stroke) {
    const int width = plane.width;
    const glm::vec2 low = glm::min(stroke.start, stroke.start + stroke.step) - stroke.reach;
    const glm::vec2 high = glm::max(stroke.start, stroke.start + stroke.step) + stroke.reach;
    const float x_per_y = stroke.step.x / std::max(stroke.step.y, negligible_px);
    const float half_span = stroke.reach * std::sqrt(1 + x_per_y * x_per_y);
    const float leftmost = std::max(low.x, 0.0F);
    const float rightmost = std::min(high.x, static_cast<float>(width - 1));
    const int top = std::max(static_cast<int>(std::ceil(low.y)), 0);
    const int bottom = std::min(static_cast<int>(high.y), plane.height - 1);

    std::uint8_t* row = plane.bytes.data() + static_cast<std::ptrdiff_t>(top) * width;
    for (int y = top; y <= bottom; ++y, row += width) {
        const float dy = static_cast<float>(y) - stroke.start.y;
        const float middle = stroke.start.x + dy * x_per_y;
        int left = static_cast<int>(std::ceil(std::min(std::max(middle - half_span, leftmost), rightmost)));
        const auto right = static_cast<int>(std::max(std::min(middle + half_span, rightmost), 0.0F));
        do {
            shade_run<count>(row, std::clamp(left, 0, width - count), dy, stroke);
            left += count;
        } while (left <= right);
    }
}

} // namespace

void cover_line(Image& plane, Vec2 from, Vec2 to, Pen pen) {
    assert(bits_per_pixel(plane.layout) == 8);
    const double reach = (std::max(pen.width_px, 1.0) + 1) / 2;
    const Box2 in_reach = Box2{Vec2(0), Vec2(plane.width, plane.height)}.grown(reach);
    if (!(in_reach.contains(from) && in_reach.contains(to)) && !clip_to(in_reach, from, to)) return;

    const glm::vec2 start = (from.y <= to.y ? from : to) - 0.5;
    const glm::vec2 step = (to - from) * (from.y <= to.y ? 1.0 : -1.0);
    const Stroke stroke{.start = start,
                        .step = step,
                        .step_over_length_squared = step / std::max(length_squared(step), negligible_px),
                        .reach = static_cast<float>(reach),
                        .strength = static_cast<float>(pen.strength * std::min(pen.width_px, 1.0))};
    if (plane.width >= lanes::count)
        shade_rows<lanes::count>(plane, stroke);
    else if (plane.width > 0)
        shade_rows<1>(plane, stroke);
}

} // namespace diorama
