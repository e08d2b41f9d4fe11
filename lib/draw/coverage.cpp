#include "draw/coverage.hpp"

#include "draw/lanes.hpp"
#include "geometry/box.hpp"

#include <algorithm>
#include <array>
#include <bit>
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
/// Lines are set up a batch at a time, with an array for each quantity, so that the processor does several at once.
class ThinLines {
public:
    static constexpr std::size_t most = 64;

    [[nodiscard]] bool is_full() const { return count_ == most; }
    void add(const Stroke& line) {
        starts_[count_] = line.from.x;
        starts_across_[count_] = line.from.y;
        ends_[count_] = line.to.x;
        ends_across_[count_++] = line.to.y;
    }

    /// Leaves the batch empty.
    void draw(Image& plane, float strength) {
        turn_to_long_axes();
        set_up(strength);
        for (std::size_t at = 0; at < count_; ++at) draw_line(plane, at);
        count_ = 0;
    }

private:
    template <class Value>
    using Each = std::array<Value, most>;

    static constexpr double one = 0x1p32; ///< Positions across have 32 bits of fraction.

    /// For the first step of each line, its inner ones, or its last.
    struct Shades {
        Each<int> peaks;    ///< In 65536ths of a shade, with half a shade for rounding.
        Each<int> falloffs; ///< In 256ths of a shade for each pixel across.

        void set(std::size_t at, float peak, float cosine) {
            peaks[at] = static_cast<int>((peak + 0.5F) * 65536);
            falloffs[at] = static_cast<int>(peak * (cosine * 256));
        }
    };

    /// Each line then runs forward along its longer axis.
    void turn_to_long_axes() {
        const auto swap_if = [](bool swaps, float& a, float& b) {
            const float old_a = a;
            const float old_b = b;
            a = swaps ? old_b : old_a;
            b = swaps ? old_a : old_b;
        };
        for (std::size_t at = 0; at < count_; ++at) {
            const bool is_steep = std::abs(ends_across_[at] - starts_across_[at]) > std::abs(ends_[at] - starts_[at]);
            is_steep_[at] = is_steep ? 1 : 0;
            swap_if(is_steep, starts_[at], starts_across_[at]);
            swap_if(is_steep, ends_[at], ends_across_[at]);
        }
        for (std::size_t at = 0; at < count_; ++at) {
            const bool runs_back = ends_[at] < starts_[at];
            swap_if(runs_back, starts_[at], ends_[at]);
            swap_if(runs_back, starts_across_[at], ends_across_[at]);
        }
    }

    void set_up(float strength) {
        for (std::size_t at = 0; at < count_; ++at) {
            const double start = starts_[at] - 0.5;
            const double end = ends_[at] - 0.5;
            const double slope = (ends_across_[at] - static_cast<double>(starts_across_[at])) / (end - start + 1e-30);
            first_steps_[at] = static_cast<int>(start);
            inner_steps_[at] = static_cast<int>(end) - first_steps_[at];
            const double lead = start - first_steps_[at];
            positions_[at] = (starts_across_[at] - lead * slope) * one;
            rises_[at] = slope * one;
            // The steps past the ends fade with their distance from them.
            const float cosine = 1 / std::sqrt(1 + static_cast<float>(slope * slope));
            first_.set(at, static_cast<float>(1 - lead) * strength, cosine);
            inner_.set(at, strength, cosine);
            last_.set(at, static_cast<float>(end - static_cast<int>(end)) * strength, cosine);
        }
    }

    void draw_line(Image& plane, std::size_t at) const {
        const std::ptrdiff_t forward = 1 + static_cast<std::ptrdiff_t>(is_steep_[at]) * (plane.width - 1);
        const std::ptrdiff_t aside = 1 + plane.width - forward;
        const auto rise = static_cast<std::int64_t>(rises_[at]);
        auto position = static_cast<std::int64_t>(positions_[at]);
        std::uint8_t* pixels = plane.bytes.data() + first_steps_[at] * forward;
        const auto step = [&](int peak, int falloff) {
            std::uint8_t* const nearest = pixels + (position >> 32) * aside;
            const int lean = (static_cast<int>(position >> 24 & 255) - 128) * falloff;
            raise(nearest[-aside], peak - 256 * falloff - lean);
            raise(nearest[0], peak - std::abs(lean));
            raise(nearest[aside], peak - 256 * falloff + lean);
            position += rise;
            pixels += forward;
        };
        const int peak = inner_.peaks[at];
        const int falloff = inner_.falloffs[at];
        step(first_.peaks[at], first_.falloffs[at]);
        for (int left = inner_steps_[at]; left > 0; --left) step(peak, falloff);
        step(last_.peaks[at], last_.falloffs[at]);
    }

    static void raise(std::uint8_t& pixel, int shade) {
        pixel = static_cast<std::uint8_t>(std::max<int>(pixel, shade >> 16));
    }

    // Nothing is cleared, since a batch may be for one line.
    std::size_t count_ = 0;
    Each<int> is_steep_;
    Each<float> starts_; ///< Along the longer axis.
    Each<float> ends_;
    Each<float> starts_across_;
    Each<float> ends_across_;
    Each<int> first_steps_;
    Each<int> inner_steps_;
    Each<double> positions_;
    Each<double> rises_;
    Shades first_;
    Shades inner_;
    Shades last_;
};

DIORAMA_FOR_EACH_PROCESSOR void cover_in_batches(Image& plane, std::span<const Stroke> lines, const Pen& pen) {
    ThinLines batch;
    for (std::size_t next = 0; next < lines.size();) {
        for (; !batch.is_full() && next < lines.size(); ++next) {
            if (is_thin(plane, lines[next], pen))
                batch.add(lines[next]);
            else
                cover_capsule(plane, lines[next].from, lines[next].to, pen);
        }
        batch.draw(plane, strength_of(pen));
    }
}

} // namespace

void cover_line(Image& plane, const Vec2& from, const Vec2& to, const Pen& pen) {
    if (const Stroke line{from, to}; is_thin(plane, line, pen))
        cover_in_batches(plane, {&line, 1}, pen);
    else
        cover_capsule(plane, from, to, pen);
}

void cover_lines(Image& plane, std::span<const Stroke> lines, const Pen& pen) {
    cover_in_batches(plane, lines, pen);
}

} // namespace diorama
