#pragma once

#include "extract/trace/network.hpp"
#include "extract/trace/section.hpp"
#include "extract/trace/trace.hpp"

#include <functional>

/// From a raw skeleton to one line, in the order of the steps. `width` is the usual width of the road in pixels.
namespace diorama::extract {

/// Where an arm leaves its junction, and in which direction.
struct Mouth {
    Vec2 at{};
    Vec2 heading{};
};

[[nodiscard]] Mouth mouth_of(const Network& network, Arm arm, double width);

/// Two lines come in side by side at the first two mouths, and would cross to the third and the fourth in that order.
/// They cross if their `waist` is no wider than a crossing would be, and else only touch. Where that is not clear, this
/// notes a doubt, and answers the `other_way` if asked to.
[[nodiscard]] bool do_cross(const std::array<Mouth, 4>& mouths, double waist, Trace& trace, bool other_way);

/// The median width of the road along an edge, up to about four times the usual one.
[[nodiscard]] double width_along(const Edge& edge, const Surface& surface, double width);

/// The median width in one piece of a surface, and whether it is steady, so that a wider stretch holds something more.
[[nodiscard]] std::pair<double, bool> usual_width(const Network& network, const Surface& surface, const Region& piece);

/// Removes lines far thinner than the road and the twigs that thinning leaves at corners and ragged edges, and makes
/// one junction of a knot of them.
void remove_artefacts(Network& network, const Surface& surface, double width);

/// Joins tips that face each other across a lifted pen, the gap between dashes, a start line or a bridge. Gaps may be
/// longer where `ink` shows that something covers the line. Returns the two sides of each gap.
std::vector<std::array<Vec2, 2>> bridge_gaps(Network& network, const Surface& surface, double width, const Bitmap& ink);

/// Whether a dead end is two lanes side by side. A spur is no wider than the road, and a disc hangs on a neck.
[[nodiscard]] bool looks_like_hairpin(const Edge& edge, const Surface& surface, double width);

/// Removes the dead ends but for hairpins and the `kept` longest: two for an open course, and none for a loop.
void remove_spurs(Network& network, std::size_t kept, const std::function<bool(const Edge&)>& is_hairpin);

/// Where two stretches of the course run so close that they make one stroke, makes two edges of the one: at a shallow
/// crossing, where two bends touch, and at the tip of a hairpin.
void split_shared_strokes(Network& network, const Surface& surface, Trace& trace, bool other_way);

/// Removes pit lanes, short cuts and rungs, until every junction has as many ways in as out. Of several ways between
/// two junctions, the one that is short, thin and joins at an angle goes. Each later `layout` keeps one more long one.
void remove_side_roads(Network& network, const Surface& surface, Trace& trace, int layout);

/// Joins the arms at every junction in pairs, as straight as can be, so that only whole lines and rings are left.
/// Notes as doubts the junctions that cannot be passed without a sharp turn.
void pass_through_junctions(Network& network, const Surface& surface, Trace& trace, bool other_way);

/// Moves a rough line to the middle of the road, to a fraction of a pixel, and measures the road. Where another line
/// joins, it keeps its distance from the edge that is still free. All points of a steady stroke get the median width.
/// Notes as doubts the sharp corners of a wide road that something hides, and a wall that it cannot avoid.
void centre(Trace& trace, const Surface& surface);

} // namespace diorama::extract
