#include "wire/facet_tree.hpp"

namespace diorama::wire {
namespace {

/// As fine as an SVG's coordinates are written.
constexpr double finest_px = 0.01;

} // namespace

FacetTree::FacetTree(const Screen& screen) : screen_(screen) {
    // The tree splits along its longest axis, and nearness is tiny beside pixels: so it splits across the screen only.
    std::vector<Box3> boxes;
    screen.for_each_facet(0, screen.facet_count(), [&](std::uint32_t number, const Facet& facet) {
        facet_numbers_.push_back(number);
        boxes.push_back(bounds_of(facet));
    });
    tree_ = BoxTree(boxes);
}

void FacetTree::find_hidden(const Segment& segment, Cover& hidden) const {
    hidden.reset(finest_px / std::max(glm::distance(Vec2(segment.from), Vec2(segment.to)), finest_px));
    const double farthest = std::min(segment.from.z, segment.to.z) * (1 + screen_.tolerance());
    const auto is_along = boxes_along(segment.from, segment.to, finest_px);
    tree_.search([&](const Box3& box) { return box.high.z > farthest && is_along(box); },
                 [&](std::uint32_t index) {
                     if (const auto span =
                             hidden_span(segment, screen_.facet(facet_numbers_[index]), screen_.tolerance()))
                         hidden.add(*span);
                     return !hidden.is_whole();
                 });
}

} // namespace diorama::wire
