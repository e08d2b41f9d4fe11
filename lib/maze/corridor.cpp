#include "maze/corridor.hpp"

#include "geometry/vector.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace diorama::maze {
namespace {

constexpr std::size_t most_samples = 400;

/// The clear pixels in a row from `from`, itself not counted; `most` if there are that many or the picture ends first.
int clear_steps(const Bitmap& ink, Pixel from, Pixel step, int most) {
    for (int count = 0; count < most; ++count) {
        from += step;
        if (!ink.contains(from)) break;
        if (ink.test(from)) return count;
    }
    return most;
}

/// The shortest of the chords through a clear pixel, or `most` if that is less.
double shortest_chord(const Bitmap& ink, Pixel at, int most) {
    double shortest = most;
    for (const Pixel step : std::array<Pixel, 4>{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}}) {
        const int chord = clear_steps(ink, at, step, most) + 1 + clear_steps(ink, at, -step, most);
        shortest = std::min(shortest, chord * glm::length(Vec2(step)));
    }
    return shortest;
}

/// Adds the width at the middle of the gap that begins beside `wall`, unless no wall ends the gap.
void measure_gap(const Bitmap& ink, Pixel wall, Pixel heading, std::vector<double>& widths) {
    const int length = clear_steps(ink, wall, heading, ink.width());
    if (length > 0 && length < ink.width())
        widths.push_back(shortest_chord(ink, wall + heading * ((length + 1) / 2), length));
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
        ink.for_each_run(y, 0, ink.width(), [&](int, int end) { measure_gap(ink, {end - 1, y}, {1, 0}, widths); });
    return usual_width(std::move(widths));
}

double corridor_width(const Bitmap& ink, const Region& wall) {
    std::vector<double> widths;
    std::vector<double> outer_widths;
    for (std::size_t index = 0; index < wall.runs.size(); index += wall.runs.size() / most_samples | 1) {
        const Run& run = wall.runs[index];
        // The first and last gaps of a row may well be the margins of the page.
        const bool is_first = index == 0 || wall.runs[index - 1].y != run.y;
        const bool is_last = index + 1 == wall.runs.size() || wall.runs[index + 1].y != run.y;
        measure_gap(ink, {run.begin, run.y}, {-1, 0}, is_first ? outer_widths : widths);
        measure_gap(ink, {run.end - 1, run.y}, {1, 0}, is_last ? outer_widths : widths);
    }
    if (5 * widths.size() < outer_widths.size()) widths.insert(widths.end(), outer_widths.begin(), outer_widths.end());
    return usual_width(std::move(widths));
}

double corridor_width(const Bitmap& ink, const std::vector<Pixel>& path) {
    std::vector<double> widths;
    for (std::size_t index = 0; index < path.size(); index += path.size() / most_samples + 1)
        widths.push_back(shortest_chord(ink, path[index], std::max(ink.width(), ink.height())));
    std::ranges::sort(widths);
    return widths[widths.size() / 2];
}

} // namespace diorama::maze
