#include "wire/overlaps.hpp"

#include "base/parallel.hpp"
#include "wire/facet_tree.hpp"

namespace diorama::wire {
namespace {

/// Lines this close are one line: as fine as an SVG's coordinates are written.
constexpr double same_line_px = 0.01;

constexpr std::size_t strokes_at_a_time = 1 << 12;

double length_of(const Stroke& stroke) {
    return glm::distance(Vec2(stroke.from), Vec2(stroke.to));
}

/// The stretch of `stroke` along which `other` runs, if the shorter of the two lies wholly on the line of the longer.
std::optional<Span> shared_span(const Stroke& stroke, const Stroke& other) {
    const Vec2 way = Vec2(stroke.to) - Vec2(stroke.from);
    const Vec2 other_way = Vec2(other.to) - Vec2(other.from);
    const bool is_longer = length_squared(way) >= length_squared(other_way);
    const Vec2 axis = is_longer ? way : other_way;
    const Vec2 offset = (Vec2(other.from) - Vec2(stroke.from)) * (is_longer ? 1.0 : -1.0);
    const double off_line =
        std::max(std::abs(cross(axis, offset)), std::abs(cross(axis, offset + (is_longer ? other_way : way))));
    if (off_line * off_line > same_line_px * same_line_px * length_squared(axis)) return std::nullopt;

    const auto share = [&](glm::vec2 end) {
        return glm::dot(Vec2(end) - Vec2(stroke.from), way) / length_squared(way);
    };
    const Span span{std::max(std::min(share(other.from), share(other.to)), 0.0),
                    std::min(std::max(share(other.from), share(other.to)), 1.0)};
    return span.begin < span.end ? std::optional(span) : std::nullopt;
}

/// Strokes in the order of their claim to a stretch of the page.
class Claims {
public:
    explicit Claims(std::vector<Stroke> strokes) : strokes_(std::move(strokes)) {
        // A box's z is its stroke's rank, so that a search passes over whole branches of later strokes. Being below 1,
        // it does not sway how the tree is split.
        std::vector<Box3> boxes;
        boxes.reserve(strokes_.size());
        for (const Stroke& stroke : strokes_) {
            const double rank = rank_of(boxes.size());
            boxes.push_back(
                {Vec3(glm::min(stroke.from, stroke.to), rank), Vec3(glm::max(stroke.from, stroke.to), rank)});
        }
        tree_ = BoxTree(boxes);
    }

    /// What no earlier stroke covers of those from `begin` to `end`.
    [[nodiscard]] std::vector<Stroke> unclaimed(std::size_t begin, std::size_t end) const {
        std::vector<Stroke> kept;
        Cover cover;
        for (std::size_t index = begin; index < end; ++index) {
            const Stroke& stroke = strokes_[index];
            const double rank = rank_of(index);
            const auto is_along = boxes_along(stroke.from, stroke.to, same_line_px);
            cover.reset(same_line_px / length_of(stroke));
            tree_.search([&](const Box3& box) { return box.low.z < rank && is_along(box); },
                         [&](std::uint32_t other) {
                             if (const auto span = shared_span(stroke, strokes_[other])) cover.add(*span);
                             return !cover.is_whole();
                         });
            const auto at = [&](double share) {
                return glm::vec2(glm::mix(Vec2(stroke.from), Vec2(stroke.to), share));
            };
            cover.for_each_span([&](Span span, bool is_covered) {
                if (!is_covered) kept.push_back({at(span.begin), at(span.end)});
            });
        }
        return kept;
    }

private:
    [[nodiscard]] static double rank_of(std::size_t index) { return static_cast<double>(index) * 1e-12; }

    std::vector<Stroke> strokes_;
    BoxTree tree_;
};

} // namespace

std::vector<Linework> remove_overlaps(std::vector<Linework> parts) {
    std::vector<std::vector<Stroke>*> lists;
    for (const auto marks : {&Linework::hidden, &Linework::visible})
        for (Linework& part : parts) lists.push_back(&(part.*marks).strokes);
    std::ranges::reverse(lists);

    std::vector<Stroke> all;
    std::vector<std::size_t> starts{0};
    for (const std::vector<Stroke>* list : lists) {
        std::ranges::copy_if(*list, std::back_inserter(all),
                             [](const Stroke& stroke) { return length_of(stroke) > same_line_px / 10; });
        starts.push_back(all.size());
    }
    if (all.empty()) return parts;

    const Claims claims(std::move(all));
    for (std::size_t index = 0; index < lists.size(); ++index) {
        std::vector<Stroke>& list = *lists[index];
        list.clear();
        const std::size_t count = starts[index + 1] - starts[index];
        const auto keep_of_piece = [&](std::size_t piece) {
            const std::size_t begin = starts[index] + piece * strokes_at_a_time;
            return claims.unclaimed(begin, std::min(begin + strokes_at_a_time, starts[index + 1]));
        };
        if (count > 0)
            ordered_map((count + strokes_at_a_time - 1) / strokes_at_a_time, keep_of_piece,
                        [&](const std::vector<Stroke>& kept) { list.insert(list.end(), kept.begin(), kept.end()); });
    }
    return parts;
}

} // namespace diorama::wire
