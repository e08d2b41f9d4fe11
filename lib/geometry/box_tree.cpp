#include "geometry/box_tree.hpp"

#include "base/memory.hpp"
#include "base/parallel.hpp"

#include <glm/vec4.hpp>

#include <algorithm>

namespace diorama {
namespace {

/// Below this many boxes, handing half of them to another thread costs more than it saves.
constexpr std::size_t worth_a_thread = 8192;

} // namespace

int longest_axis(const Box3& box) {
    const Vec3 size = box.size();
    const int longer = size.x >= size.y ? 0 : 1;
    return size[longer] >= size.z ? longer : 2;
}

struct BoxTree::Item {
    glm::vec4 key; ///< The box's centre, counted from one of the boxes, and an eighth of its largest side.
    std::uint32_t index;
};

BoxTree::BoxTree(std::span<const Box3> boxes) {
    if (boxes.empty()) return;
    std::vector<Item> items;
    items.reserve(boxes.size());
    // Single precision is enough to sort by, near any one box of ordinary size.
    const Box3& some = boxes[boxes.size() / 2];
    const Vec3 middle = some.empty() ? Vec3(0) : some.centre();
    for (const Box3& box : boxes) {
        constexpr double largest = 1e30;
        const glm::dvec4 key(box.centre() - middle, box.size()[longest_axis(box)] / 8);
        items.push_back({glm::clamp(key, -largest, largest), static_cast<std::uint32_t>(items.size())});
    }
    // A search leaps about in a large tree, and with small pages most leaps would also have to look up their page.
    nodes_.reserve(2 * boxes.size() - 1);
    prefer_huge_pages(nodes_.data(), nodes_.capacity() * sizeof(Node));
    nodes_.resize(2 * boxes.size() - 1);
    build(boxes, items, 0);
}

void BoxTree::build(std::span<const Box3> boxes, std::span<Item> items, std::uint32_t at) {
    Node& node = nodes_[at];
    node.after = at + static_cast<std::uint32_t>(2 * items.size() - 1);
    if (items.size() == 1) {
        node.index = items.front().index;
        node.box = boxes[node.index];
        return;
    }
    // The leaves below will soon want their boxes, which lie all over the list.
    if (constexpr std::size_t few = 16; items.size() >= few && items.size() < 2 * few) {
        for (const Item& item : items) {
            __builtin_prefetch(&boxes[item.index].low.x);
            __builtin_prefetch(&boxes[item.index].high.z);
        }
    }
    // Boxes that lie one within another have about the same centre, and are parted by their size.
    Box<glm::vec4> keys;
    for (const Item& item : items) keys.add(item.key);
    const glm::vec4 spread = keys.size();
    int axis = 0;
    for (int other = 1; other < 4; ++other) axis = spread[other] > spread[axis] ? other : axis;
    // One pass without branches parts most sets well enough at their middle. The median takes several times as long.
    const float middle = keys.centre()[axis];
    std::size_t half = 0;
    for (Item& item : items) {
        const Item moved = std::exchange(item, items[half]);
        items[half] = moved;
        half += moved.key[axis] < middle ? 1 : 0;
    }
    if (4 * std::min(half, items.size() - half) < items.size()) {
        half = items.size() / 2;
        std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](const Item& item) { return item.key[axis]; });
    }

    const std::uint32_t second = at + static_cast<std::uint32_t>(2 * half);
    const auto build_first = [&] { build(boxes, items.first(half), at + 1); };
    const auto build_second = [&] { build(boxes, items.subspan(half), second); };
    if (items.size() >= worth_a_thread) {
        parallel_invoke({build_first, build_second});
    } else {
        build_first();
        build_second();
    }
    node.box = nodes_[at + 1].box;
    node.box.add(nodes_[second].box);
    node.index = std::min(nodes_[at + 1].index, nodes_[second].index);
}

} // namespace diorama
