#include "wire/visibility/facet_search.hpp"

#include "wire/visibility/clear_faces.hpp"

namespace diorama::wire {
namespace {

/// Whether a facet lies to one side of a segment's line, and touches it with a corner at most, as its neighbours do.
bool is_beside(const Facet& facet, const Segment& segment) {
    const Vec2 way(segment.to - segment.from);
    const double clear = finest_px * (std::abs(way.x) + std::abs(way.y));
    const auto side = [&](const Vec3& corner) { return cross(way, Vec2(corner - segment.from)); };
    const double first = side(facet[0]);
    const double second = side(facet[1]);
    const double third = side(facet[2]);
    const double least = std::min({first, second, third});
    const double middle = std::max(std::min(first, second), std::min(std::max(first, second), third));
    const double most = std::max({first, second, third});
    const auto both = [](bool a, bool b) { return static_cast<int>(a) & static_cast<int>(b); }; // without a branch
    return (both(least >= 0, middle > clear) | both(most <= 0, middle < -clear)) != 0;
}

} // namespace

void FacetSearch::finish() {
    std::array<std::uint32_t, worth_a_test + 4> solid; // not cleared
    std::size_t kept = 0;
    for (const std::uint32_t number : std::span(waiting_).first(std::exchange(count_, 0))) {
        const bool is_apart = is_beside(screen_.facet(number), segment_);
        if (has_clear_faces_ && !is_apart && is_clear(screen_, number)) {
            if (const std::optional<Span> behind = hidden_span(segment_, screen_.facet(number), screen_.tolerance()))
                add_opaque_pieces(screen_, number, segment_, *behind, hidden_);
            continue;
        }
        solid[kept] = number;
        kept += is_apart ? 0 : 1;
    }
    add_hidden_spans(segment_, screen_, std::span(solid).first(kept), hidden_);
}

} // namespace diorama::wire
