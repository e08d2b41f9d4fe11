#include "maze/corridor.hpp"

#include "geometry/vector.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace diorama::maze {
namespace {

constexpr std::size_t samples = 1000;

/// The clear pixels in a row from `from`, itself not counted; `most` if there are that many or the picture ends first.
int clear_steps(const Bitmap& ink, Pixel from, Pixel step, int most) {
    for (int count = 0; count < most; ++count) {
        from += step;
        if (!ink.contains(from)) break;
        if (ink.test(from)) return count;
    }
    return most;
}

/// Adds the width of the gap that begins beside `wall`, unless it is open: the shortest chord through its middle.
void measure_gap(const Bitmap& ink, Pixel wall, Pixel heading, std::vector<double>& widths) {
    const int unbounded = std::max(ink.width(), ink.height());
    const int length = clear_steps(ink, wall, heading, unbounded);
    if (length == 0 || length == unbounded) return;
    const Pixel middle = wall + heading * ((length + 1) / 2);
    double width = length;
    for (const Pixel step : std::array<Pixel, 4>{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}}) {
        const int chord = clear_steps(ink, middle, step, length) + 1 + clear_steps(ink, middle, -step, length);
        width = std::min(width, chord * glm::length(Vec2(step)));
    }
    widths.push_back(width);
}

/// A median in which wider gaps count for more, up to a point: cracks are many, and margins are vast.
double usual_width(std::vector<double> widths) {
    if (widths.empty()) return 1;
    std::ranges::sort(widths);
    const double heaviest = widths[widths.size() * 3 / 4];
    const auto add_weight = [&](double sum, double width) { return sum + std::min(width, heaviest); };
    const double total = std::accumulate(widths.begin(), widths.end(), 0.0, add_weight);
    double sum = 0;
    return *std::ranges::find_if(widths, [&](double width) { return (sum = add_weight(sum, width)) >= total / 2; });
}

} // namespace

double corridor_width(const Bitmap& ink) {
    constexpr int rows = 16;
    std::vector<double> widths;
    // An odd step does not keep time with a lattice.
    for (int y = ink.height() / (2 * rows); y < ink.height(); y += ink.height() / rows | 1)
        for (int x = ink.find(0, y, true); x < ink.width(); x = ink.find(x, y, true)) {
            x = ink.find(x, y, false);
            measure_gap(ink, {x - 1, y}, {1, 0}, widths);
        }
    return usual_width(std::move(widths));
}

double corridor_width(const Bitmap& ink, const Region& wall) {
    std::vector<double> widths;
    for (std::size_t index = 0; index < wall.runs.size(); index += wall.runs.size() / samples | 1) {
        const Run& run = wall.runs[index];
        measure_gap(ink, {run.begin, run.y}, {-1, 0}, widths);
        measure_gap(ink, {run.end - 1, run.y}, {1, 0}, widths);
    }
    return usual_width(std::move(widths));
}

} // namespace diorama::maze
