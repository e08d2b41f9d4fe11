#include "plant/skeleton/near_pairs.hpp"

#include "base/parallel.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::plant {
namespace {

/// Space is cut into upright columns, this many mean boxes wide. Within one, the boxes are swept from the bottom up.
constexpr float column_boxes = 2.5F;
constexpr float most_columns_across = 256;
constexpr std::size_t boxes_worth_a_thread = 8000;

class Columns {
public:
    explicit Columns(std::span<const Box<Vec3f>> boxes) : boxes_(boxes) {
        Box<Vec3f> bounds;
        double widths = 0;
        for (const Box<Vec3f>& box : boxes) {
            bounds.add(box);
            widths += (box.size().x + box.size().y) / 2;
        }
        corner_ = bounds.low;
        per_m_ = 1 / std::max({column_boxes * static_cast<float>(widths / static_cast<double>(boxes.size())),
                               std::max(bounds.size().x, bounds.size().y) / most_columns_across, 1e-9F});
        size_ = column_of(bounds.high) + 1U;
        ends_.resize(std::size_t{size_.x} * size_.y + 1);
        for (const Box<Vec3f>& box : boxes) for_each_column(box, [&](std::size_t column) { ++ends_[column + 1]; });
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        members_.resize(ends_.back());
        for (std::uint32_t index = 0; index < boxes.size(); ++index)
            for_each_column(boxes[index], [&](std::size_t column) { members_[ends_[column]++] = index; });
    }

    [[nodiscard]] std::size_t rows() const { return size_.y; }

    [[nodiscard]] std::vector<IndexPair> pairs_in_row(std::uint32_t y,
                                                      const std::function<bool(IndexPair)>& is_wanted) const {
        std::vector<IndexPair> pairs;
        std::vector<Member> column;
        for (std::uint32_t x = 0; x < size_.x; ++x) {
            gather(column, {x, y});
            for (auto a = column.begin(); a != column.end(); ++a) {
                for (auto b = a + 1; b != column.end() && b->box.low.z <= a->box.high.z; ++b) {
                    const glm::vec2 overlap = glm::min(glm::vec2(a->box.high), glm::vec2(b->box.high)) -
                                              glm::max(glm::vec2(a->box.low), glm::vec2(b->box.low));
                    // Of the columns that a pair shares, only the first has a box that starts in it along each axis.
                    if (std::min(overlap.x, overlap.y) < 0 || (a->starts_here | b->starts_here) != 3) continue;
                    const IndexPair pair{std::min(a->index, b->index), std::max(a->index, b->index)};
                    if (is_wanted(pair)) pairs.push_back(pair);
                }
            }
        }
        return pairs;
    }

private:
    struct Member {
        Box<Vec3f> box;
        std::uint32_t index;
        std::uint32_t starts_here; ///< A bit for x, and one for y.
    };

    [[nodiscard]] glm::uvec2 column_of(const Vec3f& point) const { return (glm::vec2(point) - corner_) * per_m_; }

    template <class Visit>
    void for_each_column(const Box<Vec3f>& box, const Visit& visit) const {
        const glm::uvec2 low = column_of(box.low);
        const glm::uvec2 high = column_of(box.high);
        for (std::size_t y = low.y; y <= high.y; ++y)
            for (std::size_t x = low.x; x <= high.x; ++x) visit(x + size_.x * y);
    }

    /// The boxes of a column, the lowest first.
    void gather(std::vector<Member>& column, glm::uvec2 place) const {
        const std::size_t at = place.x + std::size_t{size_.x} * place.y;
        column.clear();
        for (std::size_t member = at > 0 ? ends_[at - 1] : 0; member < ends_[at]; ++member) {
            const Box<Vec3f>& box = boxes_[members_[member]];
            const glm::uvec2 start = column_of(box.low);
            column.push_back({box, members_[member], (start.x == place.x ? 1U : 0U) | (start.y == place.y ? 2U : 0U)});
        }
        std::ranges::sort(column, {}, [](const Member& member) { return std::pair(member.box.low.z, member.index); });
    }

    std::span<const Box<Vec3f>> boxes_;
    glm::vec2 corner_{0};
    float per_m_ = 1;
    glm::uvec2 size_{0};
    std::vector<std::size_t> ends_; ///< Of each column in `members_`.
    std::vector<std::uint32_t> members_;
};

} // namespace

std::vector<IndexPair> near_pairs(std::span<const Box<Vec3f>> boxes, const std::function<bool(IndexPair)>& is_wanted) {
    if (boxes.size() < 2) return {};
    const Columns columns(boxes);
    std::vector<std::vector<IndexPair>> rows(columns.rows());
    parallel_for(rows.size(), boxes.size() < boxes_worth_a_thread ? rows.size() : 1,
                 [&](std::size_t begin, std::size_t end) {
                     for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y)
                         rows[y] = columns.pairs_in_row(y, is_wanted);
                 });
    std::vector<IndexPair> pairs;
    for (const std::vector<IndexPair>& row : rows) pairs.insert(pairs.end(), row.begin(), row.end());
    return pairs;
}

} // namespace diorama::plant
