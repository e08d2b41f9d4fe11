#include "wire/visibility/occlusion.hpp"

namespace diorama::wire {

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
    // Quantities are left multiplied by twice the facet's area, which saves dividing for the many that hide nothing.
    Vec3 normal = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
    const double winding = std::copysign(1.0, normal.z);
    normal *= winding;
    const double behind_from = glm::dot(normal, facet[0] - segment.from);
    const double behind_to = glm::dot(normal, facet[0] - segment.to);
    const double margin_from = behind_from - tolerance * segment.from.z * normal.z;
    const double margin_to = behind_to - tolerance * segment.to.z * normal.z;
    if (std::max(margin_from, margin_to) <= 0) return std::nullopt;

    Span span;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec2 side = Vec2(facet[(corner + 1) % 3] - facet[corner]) * winding;
        const double slack = seam_px * (std::abs(side.x) + std::abs(side.y));
        const auto inside = [&](const Vec3& point) { return cross(side, Vec2(point - facet[corner])) + slack; };
        if (normal.z <= slack || !narrow(span, inside(segment.from), inside(segment.to))) return std::nullopt;
    }
    // The tolerance decides whether the facet hides at all. What it hides then runs right up to its plane.
    const bool hides = glm::mix(margin_from, margin_to, margin_from > margin_to ? span.begin : span.end) > 0;
    return hides && narrow(span, behind_from, behind_to) ? std::optional(span) : std::nullopt;
}

} // namespace diorama::wire
