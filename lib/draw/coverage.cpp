#include "draw/coverage.hpp"

#include "draw/lanes.hpp"
#include "geometry/box.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>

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
struct Capsule {
    glm::vec2 start; ///< With pixel centres at whole numbers.
    glm::vec2 step;  ///< From the start to the end.
    glm::vec2 step_over_length_squared;
    float reach;
    float strength;
};

/// Shades `count` pixels of a row from column `left`, by their distance from the line. `dy` is from the line's start.
template <int count>
inline void shade_run(std::uint8_t* row, int left, float dy, const Capsule& capsule) {
    using lanes::Bytes, lanes::Floats, lanes::Ints;
    const Floats dx = (static_cast<float>(left) + lanes::ramp) - capsule.start.x;
    const Floats along = dx * capsule.step_over_length_squared.x + dy * capsule.step_over_length_squared.y;
    const Floats nearest = lanes::saturate(along);
    const Floats off_x = dx - nearest * capsule.step.x;
    const Floats off_y = dy - nearest * capsule.step.y;
    const Floats inside = lanes::saturate(capsule.reach - lanes::sqrt(off_x * off_x + off_y * off_y));
    const auto shades = std::bit_cast<Bytes>(lanes::to_bytes(inside * capsule.strength + 0.5F));

    std::int32_t pixels = 0;
    std::memcpy(&pixels, row + left, count);
    pixels = std::bit_cast<Ints>(lanes::max(std::bit_cast<Bytes>(Ints{pixels}), shades))[0];
    std::memcpy(row + left, &pixels, count);
}

/// Visits the pixels within reach, row by row. Runs may overlap and overshoot, since shading twice changes nothing.
template <int count>
void shade_rows(Image& plane, const Capsule capsule) {
    const int width = plane.width;
    const glm::vec2 low = glm::min(capsule.start, capsule.start + capsule.step) - capsule.reach;
    const glm::vec2 high = glm::max(capsule.start, capsule.start + capsule.step) + capsule.reach;
    const float x_per_y = capsule.step.x / std::max(capsule.step.y, negligible_px);
    const float half_span = capsule.reach * std::sqrt(1 + x_per_y * x_per_y);
    const float leftmost = std::max(low.x, 0.0F);
    const float rightmost = std::min(high.x, static_cast<float>(width - 1));
    const int top = std::max(static_cast<int>(std::ceil(low.y)), 0);
    const int bottom = std::min(static_cast<int>(high.y), plane.height - 1);

    std::uint8_t* row = plane.bytes.data() + static_cast<std::ptrdiff_t>(top) * width;
    for (int y = top; y <= bottom; ++y, row += width) {
        const float dy = static_cast<float>(y) - capsule.start.y;
        const float middle = capsule.start.x + dy * x_per_y;
        int left = static_cast<int>(std::ceil(std::min(std::max(middle - half_span, leftmost), rightmost)));
        const auto right = static_cast<int>(std::max(std::min(middle + half_span, rightmost), 0.0F));
        do {
            shade_run<count>(row, std::clamp(left, 0, width - count), dy, capsule);
            left += count;
        } while (left <= right);
    }
}

float strength_of(const Pen& pen) {
    return static_cast<float>(pen.strength * std::min(pen.width_px, 1.0));
}

void cover_capsule(Image& plane, Vec2 from, Vec2 to, const Pen& pen) {
    const double reach = (std::max(pen.width_px, 1.0) + 1) / 2;
    const Box2 in_reach = Box2{Vec2(0), Vec2(plane.width, plane.height)}.grown(reach);
    if (!(in_reach.contains(from) && in_reach.contains(to)) && !clip_to(in_reach, from, to)) return;

    const glm::vec2 step = (to - from) * std::copysign(1.0, to.y - from.y);
    const Capsule capsule{.start = (std::signbit(to.y - from.y) ? to : from) - 0.5,
                          .step = step,
                          .step_over_length_squared = step / std::max(length_squared(step), negligible_px),
                          .reach = static_cast<float>(reach),
                          .strength = strength_of(pen)};
    if (plane.width >= lanes::count)
        shade_rows<lanes::count>(plane, capsule);
    else if (plane.width > 0)
        shade_rows<1>(plane, capsule);
}

/// Whether the line is one pixel wide, and so far from the plane's edge that no pixel of it needs a check.
inline bool is_thin(const Image& plane, const Stroke& line, const Pen& pen) {
    constexpr float border_px = 3;
    const glm::vec2 low = glm::min(line.from, line.to);
    const glm::vec2 room = glm::vec2(plane.width, plane.height) - glm::max(line.from, line.to);
    return pen.width_px <= 1 && std::min({low.x, low.y, room.x, room.y}) >= border_px;
}

/// The same profile for a thin line, several times as fast, which is what a mesh's 100,000 edges need.
/// It steps along the longer axis in whole numbers and shades three pixels across, after Wu (1991).
class ThinLine {
public:
    ThinLine() = default;
    ThinLine(Image& plane, const Stroke& line, float strength) {
        // Selecting by index takes no branches, which the directions of a mesh's edges would defeat.
        const auto ends = std::bit_cast<std::array<float, 4>>(line);
        const std::size_t along = std::abs(line.to.y - line.from.y) > std::abs(line.to.x - line.from.x) ? 1 : 0;
        const std::size_t low = along + (ends[along + 2] < ends[along] ? 2 : 0);
        const double start = ends[low] - 0.5;
        const double end = ends[low ^ 2] - 0.5;
        const double slope = (ends[low ^ 3] - static_cast<double>(ends[low ^ 1])) / (end - start + 1e-30);
        const auto first = static_cast<int>(start);
        const double lead = start - first;

        forward_ = 1 + static_cast<std::ptrdiff_t>(along) * (plane.width - 1);
        aside_ = 1 + plane.width - forward_;
        pixels_ = plane.bytes.data() + first * forward_;
        inner_steps_ = static_cast<int>(end) - first;
        position_ = static_cast<std::int64_t>((ends[low ^ 1] - lead * slope) * one);
        rise_ = static_cast<std::int64_t>(slope * one);
        // The steps past the ends fade with their distance from them.
        const auto tail = static_cast<float>(end - static_cast<int>(end));
        const lanes::Floats peaks = lanes::Floats{static_cast<float>(1 - lead), 1, tail, 0} * strength;
        const float cosine = 1 / std::sqrt(1 + static_cast<float>(slope * slope));
        peaks_ = __builtin_convertvector((peaks + 0.5F) * 65536, lanes::Ints);
        falloffs_ = __builtin_convertvector(peaks * (cosine * 256), lanes::Ints);
    }

    void draw() const {
        std::uint8_t* pixels = pixels_;
        std::int64_t position = position_;
        const auto step = [&, aside = aside_, forward = forward_, rise = rise_](int peak, int falloff) {
            std::uint8_t* const nearest = pixels + (position >> 32) * aside;
            const int lean = (static_cast<int>(position >> 24 & 255) - 128) * falloff;
            raise(nearest[-aside], peak - 256 * falloff - lean);
            raise(nearest[0], peak - std::abs(lean));
            raise(nearest[aside], peak - 256 * falloff + lean);
            position += rise;
            pixels += forward;
        };
        const int peak = peaks_[1];
        const int falloff = falloffs_[1];
        step(peaks_[0], falloffs_[0]);
        for (int left = inner_steps_; left > 0; --left) step(peak, falloff);
        step(peaks_[2], falloffs_[2]);
    }

private:
    static constexpr double one = 0x1p32; ///< Positions across have 32 bits of fraction.

    static void raise(std::uint8_t& pixel, int shade) {
        pixel = static_cast<std::uint8_t>(std::max<int>(pixel, shade >> 16));
    }

    // For the first step, the inner ones and the last.
    lanes::Ints peaks_{};    ///< In 65536ths of a shade, with half a shade for rounding.
    lanes::Ints falloffs_{}; ///< In 256ths of a shade for each pixel across.
    std::uint8_t* pixels_ = nullptr;
    std::ptrdiff_t forward_ = 0;
    std::ptrdiff_t aside_ = 0;
    std::int64_t position_ = 0;
    std::int64_t rise_ = 0;
    int inner_steps_ = 0;
};

DIORAMA_FOR_EACH_PROCESSOR void cover_in_batches(Image& plane, std::span<const Stroke> lines, const Pen& pen) {
    // Set up one after another, lines overlap their slow divisions in the processor.
    std::array<ThinLine, 32> batch;
    const float strength = strength_of(pen);
    for (std::size_t next = 0; next < lines.size();) {
        std::size_t count = 0;
        for (; count < batch.size() && next < lines.size(); ++next) {
            if (is_thin(plane, lines[next], pen))
                std::construct_at(&batch[count++], plane, lines[next], strength);
            else
                cover_capsule(plane, lines[next].from, lines[next].to, pen);
        }
        for (const ThinLine& line : std::span(batch).first(count)) line.draw();
    }
}

} // namespace

void cover_line(Image& plane, const Vec2& from, const Vec2& to, const Pen& pen) {
    if (const Stroke line{from, to}; is_thin(plane, line, pen))
        ThinLine(plane, line, strength_of(pen)).draw();
    else
        cover_capsule(plane, from, to, pen);
}

void cover_lines(Image& plane, std::span<const Stroke> lines, const Pen& pen) {
    cover_in_batches(plane, lines, pen);
}

} // namespace diorama
