#include "road/recording/even_path.hpp"

namespace diorama::road {

std::vector<Vec2> headings_of(const std::vector<Vec2>& points, bool closed) {
    const std::size_t last = points.size() - 1;
    std::vector<Vec2> headings(points.size());
    for (std::size_t i = 0; i <= last; ++i) {
        const Vec2 in = points[i] - points[i > 0 ? i - 1 : (closed ? last : i)];
        const Vec2 out = points[i < last ? i + 1 : (closed ? 0 : i)] - points[i];
        headings[i] = unit_or(unit_or(in, Vec2{0}) + unit_or(out, Vec2{0}), Vec2{1, 0});
    }
    return headings;
}

EvenPath::EvenPath(std::vector<Vec2> points, bool closed)
    : points_(std::move(points)), headings_(headings_of(points_, closed)), tree_(points_.size(), [&](std::size_t i) {
          return Box2{points_[i], points_[i]};
      }) {}

bool EvenPath::passes(std::size_t i, Vec2 place, double reach, std::optional<Vec2> heading) const {
    constexpr double same_way_cosine = 0.7;
    return length_squared(points_[i] - place) <= reach * reach &&
           (!heading || glm::dot(headings_[i], *heading) > same_way_cosine);
}

std::optional<std::size_t> EvenPath::next_pass(Vec2 place, double reach, std::size_t first,
                                               std::optional<Vec2> heading) const {
    std::size_t found = 0;
    const auto goes_on = [&](std::size_t i) {
        found = i;
        return !passes(i, place, reach, heading);
    };
    if (tree_.search(Box2{place, place}.grown(reach), first, goes_on)) return std::nullopt;
    while (found + 1 < size() && length_squared(points_[found + 1] - place) < length_squared(points_[found] - place))
        ++found;
    return found;
}

std::optional<std::size_t> EvenPath::nearest_pass(Vec2 place, double reach, Vec2 heading) const {
    std::optional<std::size_t> nearest;
    tree_.search(Box2{place, place}.grown(reach), 0, [&](std::size_t i) {
        if (!passes(i, place, reach, heading)) return true;
        nearest = i;
        reach = glm::distance(points_[i], place);
        return true;
    });
    return nearest;
}

} // namespace diorama::road
