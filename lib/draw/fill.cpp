#include "draw/fill.hpp"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

constexpr int scans_per_row = 5;

/// Where an edge meets a scan line.
struct Crossing {
    int scan = 0;
    double x = 0;
    int winding = 0;

    auto operator<=>(const Crossing&) const = default;
};

std::vector<Crossing> sorted_crossings(std::span<const Vec2> corners, int height) {
    const auto first_scan_below = [&](double y) {
        return static_cast<int>(std::ceil(std::clamp(y, 0.0, static_cast<double>(height)) * scans_per_row - 0.5));
    };
    std::vector<Crossing> crossings;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 a = corners[i];
        const Vec2 b = corners[(i + 1) % corners.size()];
        const int end = first_scan_below(std::max(a.y, b.y));
        for (int scan = first_scan_below(std::min(a.y, b.y)); scan < end; ++scan) {
            const double share = ((scan + 0.5) / scans_per_row - a.y) / (b.y - a.y);
            crossings.push_back({scan, a.x + share * (b.x - a.x), a.y < b.y ? 1 : -1});
        }
    }
    std::sort(crossings.begin(), crossings.end());
    return crossings;
}

void add_span(std::uint8_t* row, double left, double right) {
    constexpr int full = 255 / scans_per_row;
    const auto add = [&](int x, int amount) { row[x] = static_cast<std::uint8_t>(std::min(255, row[x] + amount)); };
    const auto add_part = [&](int x) {
        add(x, static_cast<int>(std::rint(full * (std::min(right, x + 1.0) - std::max(left, x + 0.0)))));
    };
    if (right <= left) return;
    const int first = static_cast<int>(left);
    const int last = static_cast<int>(std::ceil(right)) - 1;
    add_part(first);
    for (int x = first + 1; x < last; ++x) add(x, full);
    if (last > first) add_part(last);
}

} // namespace

void cover_polygon(Image& plane, std::span<const Vec2> corners) {
    int winding = 0;
    double left = 0;
    for (const Crossing& crossing : sorted_crossings(corners, plane.height)) {
        const double x = std::clamp(crossing.x, 0.0, static_cast<double>(plane.width));
        if (winding == 0) left = x;
        winding += crossing.winding;
        if (winding == 0) add_span(plane.row(crossing.scan / scans_per_row), left, x);
    }
}

} // namespace diorama
