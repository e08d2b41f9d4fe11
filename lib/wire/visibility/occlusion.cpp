#include "wire/visibility/occlusion.hpp"

#include "base/dispatch.hpp"

#include <bit>

namespace diorama::wire {
namespace {

/// Empty where the facet hides nothing. Unless it `stops_early` it has no branches, and can be vectorised.
template <bool stops_early>
inline Span span_behind(const Segment& segment, const Facet& facet, double tolerance) {
    // Quantities are left multiplied by twice the facet's area.
    Vec3 normal = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
    const double winding = std::copysign(1.0, normal.z);
    normal *= winding;
    const double behind_from = glm::dot(normal, facet[0] - segment.from);
    const double behind_to = glm::dot(normal, facet[0] - segment.to);
    const double margin_from = behind_from - tolerance * segment.from.z * normal.z;
    const double margin_to = behind_to - tolerance * segment.to.z * normal.z;
    if (stops_early && std::max(margin_from, margin_to) <= 0) return {0, 0};

    Span span;
    const auto keep_inside = [&](const Vec3& corner, const Vec3& next) {
        if (stops_early && span.is_empty()) return;
        const Vec2 side = Vec2(next - corner) * winding;
        const double slack = seam_px * (std::abs(side.x) + std::abs(side.y));
        const auto inside = [&](const Vec3& point) { return cross(side, Vec2(point - corner)) + slack; };
        narrow(span, inside(segment.from), inside(segment.to));
        span.end = normal.z <= slack ? 0 : span.end;
    };
    keep_inside(facet[0], facet[1]);
    keep_inside(facet[1], facet[2]);
    keep_inside(facet[2], facet[0]);
    if (stops_early && span.is_empty()) return span;
    // The tolerance decides whether the facet hides at all. What it hides then runs right up to its plane.
    const double most_margin = glm::mix(margin_from, margin_to, margin_from > margin_to ? span.begin : span.end);
    narrow(span, behind_from, behind_to);
    return {span.begin, most_margin > 0 ? span.end : 0};
}

constexpr std::size_t facets_at_once = 16;
using EachFacet = std::array<double, facets_at_once>;

/// Sets `begins` and `ends`, and returns a bit for each facet that hides something.
DIORAMA_FOR_EACH_PROCESSOR
unsigned find_spans(const Segment segment, const Screen& screen, std::span<const std::uint32_t> facets,
                    double* __restrict begins, double* __restrict ends) {
    std::array<std::array<EachFacet, 3>, 3> corners;       // by corner and axis
    const std::size_t count = (facets.size() + 3) / 4 * 4; // whole vectors
    for (std::size_t at = 0; at < count; ++at) {
        const Facet facet = screen.facet(facets[std::min(at, facets.size() - 1)]);
        for (std::size_t corner = 0; corner < 3; ++corner)
            for (int axis = 0; axis < 3; ++axis)
                corners[corner][static_cast<std::size_t>(axis)][at] = facet[corner][axis];
    }
    const double tolerance = screen.tolerance();
    for (std::size_t at = 0; at < count; ++at) {
        const auto point = [&](std::size_t corner) {
            return Vec3(corners[corner][0][at], corners[corner][1][at], corners[corner][2][at]);
        };
        const Span span = span_behind<false>(segment, {point(0), point(1), point(2)}, tolerance);
        begins[at] = span.begin;
        ends[at] = span.end;
    }
    unsigned hiding = 0;
    for (std::size_t first = 0; first < count; first += 4)
        for (std::size_t at = first; at < first + 4; ++at) hiding |= static_cast<unsigned>(begins[at] < ends[at]) << at;
    return hiding & ((1U << facets.size()) - 1);
}

} // namespace

void Cover::add(Span span) {
    if (span.begin < finest_) span.begin = 0;
    if (span.end > 1 - finest_) span.end = 1;
    const auto first = std::ranges::lower_bound(spans_, span.begin - finest_, {}, &Span::end);
    auto last = first;
    for (; last != spans_.end() && last->begin <= span.end + finest_; ++last)
        span = {std::min(span.begin, last->begin), std::max(span.end, last->end)};
    if (first == last) {
        spans_.insert(first, span);
    } else {
        *first = span;
        spans_.erase(first + 1, last);
    }
}

std::optional<Span> hidden_span(const Segment& segment, const Facet& facet, double tolerance) {
    const Span span = span_behind<true>(segment, facet, tolerance);
    return span.is_empty() ? std::nullopt : std::optional(span);
}

void add_hidden_spans(const Segment& segment, const Screen& screen, std::span<const std::uint32_t> facets,
                      Cover& hidden) {
    for (std::size_t first = 0; first < facets.size(); first += facets_at_once) {
        EachFacet begins;
        EachFacet ends;
        const std::span<const std::uint32_t> some =
            facets.subspan(first, std::min(facets_at_once, facets.size() - first));
        for (unsigned left = find_spans(segment, screen, some, begins.data(), ends.data()); left != 0;
             left &= left - 1) {
            const auto at = static_cast<std::size_t>(std::countr_zero(left));
            hidden.add({begins[at], ends[at]});
        }
    }
}

} // namespace diorama::wire
