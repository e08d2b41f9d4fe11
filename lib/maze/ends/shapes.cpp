#include "maze/ends/shapes.hpp"

#include "base/maths.hpp"
#include "geometry/box.hpp"
#include "vision/region_shape.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace diorama::maze {
namespace {

constexpr int directions = 24;

Vec2 direction(int index) {
    const auto [sin, cos] = maths::sin_cos_deg(360.0 * index / directions);
    return {cos, sin};
}

/// Whether the points taper along `heading`, from a pair of barbs to a tip. The shaft may have any length, or none.
bool points_along(const std::vector<Vec2>& points, Vec2 heading, double least_width, bool may_be_wall) {
    const auto turned = [&](Vec2 point) { return Vec2(glm::dot(point, heading), cross(heading, point)); };
    Box2 box;
    for (const Vec2 point : points) box.add(turned(point));
    const double width = box.size().y;
    if (width < least_width || box.size().x < 0.45 * width) return false;

    const double thickness = std::max(width / 10, 1.0);
    std::vector<Box2> slices(static_cast<std::size_t>(std::lround(box.size().x / thickness)) + 1);
    for (const Vec2 point : points) slices[std::lround((turned(point).x - box.low.x) / thickness)].add(turned(point));
    std::erase_if(slices, [](const Box2& slice) { return slice.empty(); });
    const auto share = [&](const Box2& slice) { return (slice.size().y + 1) / (width + 1); };
    const auto aside = [&](const Box2& slice) { return std::abs(slice.centre().y - box.centre().y); };
    const auto to_tip = [&](const Box2& slice) { return box.high.x - slice.centre().x + 0.5; };

    const auto barbs = std::ranges::max_element(slices, {}, share);
    const auto neck = std::ranges::find_if(slices, [&](const Box2& slice) { return share(slice) > 0.72; });
    if (neck == slices.end()) return false;
    const double head = to_tip(*barbs);
    const bool has_shaft = neck->low.x - box.low.x > 0.15 * width + 1;
    if (head < 0.25 * width + 1 || head > 1.3 * width + 1 || to_tip(*neck) > 1.6 * head + 1 ||
        share(slices.back()) > 0.55 || (has_shaft && aside(slices.front()) + aside(neck[-1]) > 0.35 * width + 1))
        return false;

    // A diamond, or a head with a stump seen backwards, has a shaft that widens all the way.
    const double midway = share(slices[(neck - slices.begin()) / 2]);
    const bool is_stubby = box.size().x < 1.3 * width + 1;
    if (has_shaft && is_stubby && midway > 1.4 * share(slices.front()) && share(neck[-1]) > midway) return false;

    // Seen backwards, a small head with a stump widens slowly and narrows at once.
    const auto falls_sharply = [&](const Box2& slice, const Box2& next) { return share(slice) - share(next) > 0.45; };
    if (std::adjacent_find(barbs, slices.end(), falls_sharply) != slices.end()) return false;

    double lopsided = 0;
    double off_slope = 0;
    for (const Box2& slice : std::span(barbs, slices.end())) {
        lopsided += aside(slice);
        off_slope += std::abs(share(slice) - std::lerp(0.13, 1, to_tip(slice) / head));
    }
    // A shaft bears out a head that a pen drew askew.
    const auto count = static_cast<double>(slices.end() - barbs);
    if (has_shaft) return lopsided < (0.045 * width + 0.2) * count && off_slope < 0.13 * count;
    // A corner of a wall is a blunt head, and a branch is one with steps.
    if (may_be_wall && (head < 0.65 * width || off_slope > 0.08 * count)) return false;
    return lopsided < (0.02 * width + 0.2) * count && off_slope < 0.2 * count;
}

std::vector<Vec2> headings_of(const std::vector<Vec2>& points, double least_width, bool may_be_wall) {
    std::vector<Vec2> headings;
    for (int index = 0; index < directions; ++index)
        if (points_along(points, direction(index), least_width, may_be_wall)) headings.push_back(direction(index));
    return headings;
}

Vec2 furthest_from(Vec2 from, const std::vector<Vec2>& points) {
    return std::ranges::max(points, {}, [&](Vec2 point) { return glm::distance(point, from); });
}

/// Towards each corner of a solid triangle that has two like sides. None for any other shape.
std::vector<Vec2> triangle_headings(const Region& piece, const std::vector<Vec2>& points) {
    const Vec2 first = furthest_from(centre_of_mass(piece), points);
    const Vec2 second = furthest_from(first, points);
    const auto height = [&](Vec2 point) { return std::abs(cross(second - first, point - first)); };
    const std::array corners{first, second, std::ranges::max(points, {}, height)};
    const double area = height(corners[2]) / 2;
    const bool is_solid = static_cast<double>(piece.area) >= area + 0.1 * static_cast<double>(piece.perimeter);
    if (!is_solid || area < std::max(length_squared(second - first) / 5, 12.0)) return {};
    std::vector<Vec2> headings;
    for (std::size_t index = 0; index < 3; ++index) {
        const Vec2 left = corners[index] - corners[(index + 1) % 3];
        const Vec2 right = corners[index] - corners[(index + 2) % 3];
        const Vec2 outward = unit_or(perpendicular(left) * glm::dot(perpendicular(left), right), Vec2(0));
        const auto sticks_out = [&](Vec2 point) {
            return glm::dot(point - corners[index], outward) > 0.05 * glm::length(left) + 1;
        };
        if (std::ranges::any_of(points, sticks_out)) return {};
        if (std::abs(glm::length(left) - glm::length(right)) < 0.15 * glm::length(left) + 1)
            headings.push_back(unit_or(left + right, Vec2(0)));
    }
    return headings;
}

/// Whether its pixels fall back evenly, the further they lie to either side of `heading`.
bool is_chevron(const Region& piece, Vec2 heading) {
    const Vec2 centre = centre_of_mass(piece);
    std::vector<Vec2> places;
    Vec2 mean{0};
    for (const Pixel at : sample_pixels(piece, 1))
        mean += places.emplace_back(glm::dot(Vec2(at) - centre, heading), std::abs(cross(heading, Vec2(at) - centre)));
    mean /= static_cast<double>(places.size());
    Vec2 spread{0};
    double shared = 0;
    for (const Vec2 place : places) {
        spread += (place - mean) * (place - mean);
        shared += (place.x - mean.x) * (place.y - mean.y);
    }
    constexpr double least_correlation = 0.75;
    return extent(piece) >= 6 && -shared > least_correlation * std::sqrt(spread.x * spread.y);
}

/// A piece of a square maze has none, though it may taper like an arrow along its diagonal.
bool has_slanted_edges(const Region& piece) {
    const auto is_as_above = [&](const Run& run) {
        return std::ranges::any_of(std::ranges::equal_range(piece.runs, run.y - 1, {}, &Run::y),
                                   [&](const Run& above) { return above.begin == run.begin && above.end == run.end; });
    };
    return 8 * std::ranges::count_if(piece.runs, is_as_above) < 7 * std::ssize(piece.runs);
}

bool is_oval(const Region& piece, double most_oblong) {
    const Vec2 radii = Vec2(box_of(piece).size()) / 2.0;
    const Vec2 centre = Vec2(piece.high + piece.low) / 2.0;
    if (std::max(radii.x, radii.y) > most_oblong * std::min(radii.x, radii.y)) return false;
    // Every row spans that of an ellipse.
    double error = 0;
    for (int y = piece.low.y; y <= piece.high.y; ++y) {
        const auto row = std::ranges::equal_range(piece.runs, y, {}, &Run::y);
        const double half = radii.x * std::sqrt(1 - maths::square((y - centre.y) / radii.y));
        constexpr double rounding_px = 0.5;
        error += std::abs(row.back().end - row.front().begin - 2 * half) - rounding_px;
    }
    constexpr double tolerated_share = 0.1; // of the box; a square is off by 0.21
    return error <= tolerated_share * 4 * radii.x * radii.y;
}

} // namespace

bool is_dot(const Region& piece) {
    const Vec2 size = box_of(piece).size();
    return static_cast<double>(piece.area) < size.x * size.y && is_oval(piece, 1.4);
}

bool is_oblong(const Region& piece) {
    const Pixel size = box_of(piece).size();
    return 2 * extent(piece) > 3 * std::min(size.x, size.y);
}

std::vector<Vec2> arrow_headings(const Region& piece, bool may_be_wall) {
    constexpr std::size_t most_samples = 600;
    const Vec2 size = box_of(piece).size();
    const double fill = static_cast<double>(piece.area) / (size.x * size.y);
    const bool is_scribble =
        fill > 0.5 && static_cast<double>(piece.perimeter) > 2.65 * (size.x + size.y) && !is_oblong(piece);
    if (fill > 0.75 || is_scribble || !has_slanted_edges(piece) || is_oval(piece, 2)) return {};
    const std::vector<Pixel> pixels = sample_pixels(piece, piece.area / most_samples | 1);
    std::vector<Vec2> points(pixels.begin(), pixels.end());
    const double least_width = 1.8 * stroke_width(piece) + 0.5;
    std::vector<Vec2> headings = may_be_wall ? std::vector<Vec2>() : triangle_headings(piece, points);
    if (headings.empty()) headings = headings_of(points, least_width, may_be_wall);
    if (!headings.empty() || may_be_wall || fill > 0.4 || extent(piece) < 6 * stroke_width(piece)) return headings;
    // The tail of a bent arrow lies furthest from its weight. The half without it is straight enough.
    const Vec2 tail = furthest_from(centre_of_mass(piece), points);
    const Vec2 length = furthest_from(tail, points) - tail;
    std::erase_if(points, [&](Vec2 point) { return glm::distance(point, tail) < 0.55 * glm::length(length); });
    if (2 * points.size() < pixels.size()) return {};
    headings = headings_of(points, least_width, false);
    std::erase_if(headings, [&](Vec2 heading) { return glm::dot(heading, length) < 0.75 * glm::length(length); });
    return headings;
}

std::vector<Vec2> chevron_headings(std::vector<const Region*> pieces) {
    constexpr std::size_t most_chevrons = 4;
    const Region& largest = **std::ranges::max_element(pieces, {}, &Region::area);
    std::erase_if(pieces, [&](const Region* piece) { return 5 * piece->area < largest.area; });
    if (pieces.size() > most_chevrons) return {};
    const Vec2 row = unit_or(centre_of_mass(*pieces.back()) - centre_of_mass(*pieces.front()), Vec2(0));
    for (const Vec2 heading : {row, -row}) {
        const auto fits = [&](const Region* piece) {
            const Pixel unlike = glm::abs(box_of(*piece).size() - box_of(largest).size());
            return std::max(unlike.x, unlike.y) <= 3 && is_chevron(*piece, heading);
        };
        if (std::ranges::all_of(pieces, fits)) return {heading};
    }
    return {};
}

} // namespace diorama::maze
