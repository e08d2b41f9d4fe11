#pragma once

#include "extract/line.hpp"
#include "geometry/box_tree.hpp"

namespace diorama::extract {

/// Where a pass of a line comes nearest to a point.
struct Foot {
    double along = 0;
    double off = 0;
    std::size_t segment = 0;
};

/// Measures points against a line of two or more points.
class Ruler {
public:
    Ruler() = default;
    explicit Ruler(Line line);

    [[nodiscard]] const Line& line() const { return line_; }
    [[nodiscard]] double length() const { return distances_.back(); }

    [[nodiscard]] Foot nearest(Vec2 point) const;

    /// One for each pass within `reach`, the nearest first.
    [[nodiscard]] std::vector<Foot> feet_of(Vec2 point, double reach) const;

private:
    [[nodiscard]] Foot foot_on(std::size_t segment, Vec2 point) const;
    [[nodiscard]] double between(const Foot& a, const Foot& b) const;

    Line line_;
    std::vector<double> distances_;
    BoxTree tree_;
};

} // namespace diorama::extract
