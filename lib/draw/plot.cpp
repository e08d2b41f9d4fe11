#include "draw/plot.hpp"

#include "base/text/number_text.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

constexpr Vec2 top_left_margin{64, 28};
constexpr Vec2 bottom_right_margin{16, 38};
constexpr Vec2 tick_spacing{80, 36};
constexpr double fewest_spaces = 5; // rounding the step up then still leaves two numbers on a short axis
constexpr double tick_size = 11;

/// `data` with some air round it, and some size even where it has none.
Box2 padded(const Box2& data) {
    if (data.empty()) return {{0, 0}, {1, 1}};
    Vec2 half = data.size() * 0.54;
    for (int axis = 0; axis < 2; ++axis) {
        const double magnitude = std::max(1.0, std::abs(data.centre()[axis]));
        if (half[axis] < 1e-12 * magnitude) half[axis] = std::max(1.0, 1e-9 * magnitude);
    }
    return {data.centre() - half, data.centre() + half};
}

/// The multiples between `low` and `high` of the smallest step 1, 2 or 5 times a power of ten that is `least` or more.
std::vector<double> round_numbers(double low, double high, double least) {
    if (!std::isfinite(high - low) || !(least > 0)) return {};
    double step = 1;
    while (step > least) step /= 10;
    while (step * 10 < least) step *= 10;
    step *= step * 2 >= least ? 2 : step * 5 >= least ? 5 : 10;
    std::vector<double> numbers(static_cast<std::size_t>(std::floor(high / step) - std::ceil(low / step) + 1));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = (std::ceil(low / step) + static_cast<double>(i)) * step;
    return numbers;
}

} // namespace

Color inks::ramp(double share) {
    constexpr std::array<Color, 5> stops{{{66, 16, 92}, {56, 84, 142}, {32, 144, 140}, {96, 200, 98}, {250, 230, 40}}};
    const double along = share > 0 ? std::min(share, 1.0) * (stops.size() - 1) : 0;
    const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    return mix(stops[below], stops[below + 1], along - static_cast<double>(below));
}

Plot::Plot(Figure& figure, const Box2& area, const Box2& data, const Options& options)
    : frame_{area.low + top_left_margin, area.high - bottom_right_margin}, shown_(padded(data)) {
    if (options.equal_scales) {
        const Vec2 per_pixel = shown_.size() / frame_.size();
        const Vec2 half = frame_.size() * std::max(per_pixel.x, per_pixel.y) / 2.0;
        shown_ = {shown_.centre() - half, shown_.centre() + half};
    }
    draw_axes(figure);
    figure.rectangle(frame_, {.stroke = inks::faint});
    figure.label({frame_.centre().x, frame_.low.y - 8}, options.title,
                 {.color = inks::text, .size = 14, .anchor = Anchor::middle});
    figure.label({area.low.x + 8, frame_.low.y - 8}, options.y_label, {.color = inks::text});
    figure.label({frame_.centre().x, area.high.y - 6}, options.x_label,
                 {.color = inks::text, .anchor = Anchor::middle});
}

Vec2 Plot::to_figure(Vec2 point) const {
    const Vec2 share = (point - shown_.low) / shown_.size();
    return frame_.low + Vec2{share.x, 1 - share.y} * frame_.size();
}

std::vector<Vec2> Plot::to_figure(std::span<const Vec2> points) const {
    constexpr double least_step = 0.4;
    std::vector<Vec2> placed;
    for (const Vec2& point : points) {
        const Vec2 next = to_figure(point);
        if (placed.empty() || &point == &points.back() || glm::distance(next, placed.back()) >= least_step)
            placed.push_back(next);
    }
    return placed;
}

void Plot::draw_axes(Figure& figure) const {
    const Vec2 least = shown_.size() * glm::min(tick_spacing / frame_.size(), 1 / fewest_spaces);
    const auto crisp = [](double position) { return std::floor(position) + 0.5; };
    for (const double value : round_numbers(shown_.low.x, shown_.high.x, least.x)) {
        const double x = crisp(to_figure(Vec2{value, 0}).x);
        figure.line({{x, frame_.low.y}, {x, frame_.high.y}}, inks::grid);
        figure.label({x, frame_.high.y + 15}, number_text(value), {inks::text, tick_size, Anchor::middle});
    }
    for (const double value : round_numbers(shown_.low.y, shown_.high.y, least.y)) {
        const double y = crisp(to_figure(Vec2{0, value}).y);
        figure.line({{frame_.low.x, y}, {frame_.high.x, y}}, inks::grid);
        figure.label({frame_.low.x - 6, y + 4}, number_text(value), {inks::text, tick_size, Anchor::end});
    }
}

} // namespace diorama
