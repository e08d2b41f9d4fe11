#pragma once

#include "draw/figure.hpp"

#include <map>
#include <span>

namespace diorama {

/// Writes labels beside points of a figure, and leaves out those for which there is no room.
/// Earlier labels have first call on the room. A label takes constant time, however many there are.
class LabelPlacer {
public:
    /// Labels keep within the figure, which must outlive this.
    explicit LabelPlacer(Figure& figure) : LabelPlacer(figure, {Vec2(0), figure.size()}) {}
    LabelPlacer(Figure& figure, const Box2& area) : figure_(figure), area_(area) {}

    /// Keeps later labels off something that is drawn there, such as a dot.
    void keep_clear(const Box2& box);

    /// Writes `words` `gap` pixels from `at`, towards the first of the unit vectors `sides` that has room.
    /// Returns whether one had. The lettering's anchor is not used.
    bool place(std::string_view words, Vec2 at, std::span<const Vec2> sides, double gap, Lettering lettering);

    /// The same, on whichever of eight sides has room, the upper right first.
    bool place(std::string_view words, Vec2 at, double gap, const Lettering& lettering);

private:
    [[nodiscard]] bool is_free(const Box2& box) const;

    Figure& figure_;
    Box2 area_;
    std::map<std::pair<int, int>, std::vector<Box2>> taken_; ///< By the squares of a grid that they touch.
};

} // namespace diorama
