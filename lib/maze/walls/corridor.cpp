#include "maze/walls/corridor.hpp"

#include "vision/chord.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::maze {
namespace {

constexpr std::size_t most_samples = 200;

/// The width at the middle of a run of pixels that are `value`.
double width_of(const Bitmap& bitmap, Run run, bool value) {
    return shortest_chord(bitmap, {(run.begin + run.end - 1) / 2, run.y}, run.end - run.begin, value);
}

/// Adds the width of the gap to the right of a run of ink, unless no ink ends the gap.
void measure_gap(const Bitmap& ink, int y, int begin, std::vector<double>& widths) {
    const int end = ink.find(begin, y, true);
    if (begin < end && end < ink.width()) widths.push_back(width_of(ink, {y, begin, end}, false));
}

/// Calls `visit(y, begin, end)` for the runs in a few rows.
template <class Visit>
void for_some_runs(const Bitmap& bitmap, Visit visit) {
    constexpr int rows = 16;
    // An odd step does not keep time with a lattice.
    for (int y = bitmap.height() / (2 * rows); y < bitmap.height(); y += bitmap.height() / rows | 1)
        bitmap.for_each_run(y, 0, bitmap.width(), [&](int begin, int end) { visit(y, begin, end); });
}

Widths summary_of(std::vector<double> widths) {
    if (widths.empty()) return {};
    std::ranges::sort(widths);
    // A median in which wider gaps count for more, up to a point: cracks are many, and margins are vast.
    const double heaviest = widths[widths.size() * 3 / 4];
    const auto add_weight = [&](double sum, double width) { return sum + std::min(width, heaviest); };
    const double total = std::accumulate(widths.begin(), widths.end(), 0.0, add_weight);
    const auto quantile = [&](double share) {
        double sum = 0;
        return *std::ranges::find_if(widths,
                                     [&](double width) { return (sum = add_weight(sum, width)) >= share * total; });
    };
    const double usual = quantile(0.5);
    const auto alike =
        std::ranges::upper_bound(widths, 1.6 * usual + 1) - std::ranges::lower_bound(widths, 0.6 * usual - 1);
    return {usual, quantile(0.1), quantile(0.75), static_cast<double>(alike) / static_cast<double>(widths.size())};
}

} // namespace

Widths widths_between(const Bitmap& ink) {
    std::vector<double> widths;
    for_some_runs(ink, [&](int y, int, int end) { measure_gap(ink, y, end, widths); });
    return summary_of(std::move(widths));
}

Widths widths_beside(const Bitmap& ink, const Region& wall) {
    std::vector<double> widths;
    std::vector<double> outer_widths;
    for (std::size_t index = 0; index < wall.runs.size(); index += wall.runs.size() / most_samples | 1) {
        const Run& run = wall.runs[index];
        // The last gap of a row may well be the margin of the page.
        const bool is_last = index + 1 == wall.runs.size() || wall.runs[index + 1].y != run.y;
        measure_gap(ink, run.y, run.end, is_last ? outer_widths : widths);
    }
    if (5 * widths.size() < outer_widths.size()) widths.insert(widths.end(), outer_widths.begin(), outer_widths.end());
    return summary_of(std::move(widths));
}

Widths widths_within(const Bitmap& floor, const Region& part) {
    std::vector<double> widths;
    for (std::size_t index = 0; index < part.runs.size(); index += part.runs.size() / most_samples | 1)
        widths.push_back(width_of(floor, part.runs[index], true));
    return summary_of(std::move(widths));
}

Widths stroke_widths(const Bitmap& ink) {
    std::vector<double> widths;
    for_some_runs(ink, [&](int y, int begin, int end) { widths.push_back(width_of(ink, {y, begin, end}, true)); });
    return summary_of(std::move(widths));
}

} // namespace diorama::maze
