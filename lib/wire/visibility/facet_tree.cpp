// The tree is that of Lauterbach and others, "Fast BVH construction on GPUs", 2009: facets are sorted along Morton's
// curve, and a branch splits where their codes first differ.
#include "wire/visibility/facet_tree.hpp"

#include "wire/model/buckets.hpp"
#include "wire/model/locality.hpp"
#include "wire/visibility/clear_faces.hpp"

namespace diorama::wire {
namespace {

std::uint32_t facet_of(std::uint64_t item) {
    return static_cast<std::uint32_t>(item);
}

std::vector<std::uint64_t> sorted_items(const Screen& screen) {
    // The two triangles of a long quad have nearly the same box, and so stay together.
    const auto centre_of = [](const Facet& facet) { return bounds_of(facet).centre(); };
    Box3 centres;
    screen.for_each_facet(0, screen.facet_count(),
                          [&](std::uint32_t, const Facet& facet) { centres.add(centre_of(facet)); });
    // Depth counts as much as width, but never for more than the picture's size.
    const Vec3 size = centres.size();
    const double extent = std::max({size.x, size.y, 1.0});
    const double depth_px = std::min(size.z / (centres.centre().z * screen.pixel_depth()), extent);
    const Vec3 scale = Vec3(1, 1, size.z > 0 ? depth_px / size.z : 0) * (1023 / extent);
    std::vector<std::uint64_t> items;
    screen.for_each_facet(0, screen.facet_count(), [&](std::uint32_t number, const Facet& facet) {
        items.push_back(std::uint64_t{morton_code((centre_of(facet) - centres.low) * scale)} << 32 | number);
    });
    for (const int shift : {32, 42, 52}) {
        items = Buckets<std::uint64_t>(1024, [&](const auto& file) {
                    for (const std::uint64_t item : items) file(item >> shift & 1023, item);
                }).take();
    }
    return items;
}

/// How many of two or more items go into the first of two branches.
std::size_t split_of(std::span<const std::uint64_t> items) {
    const std::uint64_t bit = std::bit_floor(items.front() ^ items.back());
    const auto is_first = [bit](std::uint64_t item) { return (item & bit) == 0; };
    return static_cast<std::size_t>(std::ranges::partition_point(items, is_first) - items.begin());
}

/// Up to four runs of the items. The rest are empty.
std::array<std::span<const std::uint64_t>, 4> quarters_of(std::span<const std::uint64_t> items) {
    std::array<std::span<const std::uint64_t>, 4> runs{items};
    for (std::size_t count = 1; count < std::min(runs.size(), items.size()); ++count) {
        auto& longest = *std::ranges::max_element(runs, {}, &std::span<const std::uint64_t>::size);
        const std::size_t split = items.size() <= runs.size() ? 1 : split_of(longest);
        runs[count] = longest.subspan(split);
        longest = longest.first(split);
    }
    return runs;
}

} // namespace

FacetTree::FacetTree(const Screen& screen)
    : screen_(screen), has_clear_faces_(has_clear_faces(screen.subject().surface)) {
    const std::vector<Item> items = sorted_items(screen);
    nodes_.reserve(items.size() / 2 + 1);
    build(items);
}

Box3 FacetTree::build(std::span<const Item> items) {
    const std::size_t number = nodes_.size();
    nodes_.emplace_back();
    struct Child {
        Box3 box;
        std::uint32_t number = 0;
        bool is_facet = false;
    };
    std::array<Child, 4> children;
    std::size_t count = 0;
    for (const std::span<const Item> run : quarters_of(items)) {
        if (run.empty()) continue;
        Child& child = children[count++];
        child.is_facet = run.size() == 1;
        child.number = child.is_facet ? facet_of(run.front()) : static_cast<std::uint32_t>(nodes_.size());
        child.box = child.is_facet ? bounds_of(screen_.facet(child.number)) : build(run);
    }
    Box3 bounds;
    for (const Child& child : children) bounds.add(child.box);

    constexpr std::size_t fewest_in_a_hull = 5;
    constexpr double long_facet_px = 12;
    if (items.size() >= fewest_in_a_hull) {
        const double facet_px = glm::length(Vec2(bounds_of(screen_.facet(facet_of(items.front()))).size()));
        if (facet_px > std::max(long_facet_px, glm::length(Vec2(bounds.size())) / 2)) {
            nodes_[number].hull = static_cast<std::uint32_t>(hulls_.size());
            hulls_.push_back(hull_of(items));
        }
    }
    // The last is searched first. Mostly the nearest hides most; but in a stack, the plate just before a line does.
    const double sign = nodes_[number].hull == none ? 1 : -1;
    std::ranges::sort(children, {}, [&](const Child& child) {
        return std::tuple(child.box.empty(), sign * child.box.high.z, child.number, child.is_facet);
    });
    Node& node = nodes_[number];
    for (std::size_t at = 0; at < count; ++at) {
        node.set(at, children[at].box, children[at].number);
        node.are_facets |= children[at].is_facet ? 1U << at : 0;
    }
    return bounds;
}

FacetTree::Hull FacetTree::hull_of(std::span<const Item> items) const {
    std::vector<Facet> facets;
    facets.reserve(items.size());
    for (const Item item : items) facets.push_back(screen_.facet(facet_of(item)));
    // The sides and the plane of the first facet and of the last, each pushed out until it holds them all.
    Hull hull{};
    std::size_t count = 0;
    for (const Facet& facet : {facets.front(), facets.back()}) {
        const Vec3 normal = glm::cross(facet[1] - facet[0], facet[2] - facet[0]);
        const double winding = std::copysign(1.0, normal.z);
        hull.normals[count++] = normal * winding;
        for (std::size_t corner = 0; corner < 3; ++corner)
            hull.normals[count++] = Vec3(perpendicular(Vec2(facet[corner] - facet[(corner + 1) % 3])) * winding, 0);
    }
    hull.offsets.fill(-std::numeric_limits<double>::infinity());
    for (const Facet& facet : facets)
        for (const Vec3& corner : facet)
            for (std::size_t at = 0; at < count; ++at)
                hull.offsets[at] = std::max(hull.offsets[at], glm::dot(hull.normals[at], corner));
    for (std::size_t at = 0; at < count; ++at) {
        Vec3& normal = hull.normals[at];
        hull.offsets[at] += 2 * seam_px * (std::abs(normal.x) + std::abs(normal.y));
        normal.z *= 1 + screen_.tolerance() / 2;
    }
    constexpr std::size_t fewest_with_a_core = 32;
    const auto is_solid = [&](Item item) { return !is_clear(screen_, facet_of(item)); };
    if (facets.size() >= fewest_with_a_core && std::ranges::all_of(items, is_solid)) hull.core = core_of(facets);
    return hull;
}

bool FacetTree::may_hide_more(const Hull& hull, const Segment& segment, Cover& hidden) const {
    Span span{hidden.finest() / 2, 1 - hidden.finest() / 2};
    for (std::size_t at = 0; at < hull.normals.size(); ++at) {
        const auto within = [&](const Vec3& point) { return hull.offsets[at] - glm::dot(hull.normals[at], point); };
        if (!narrow(span, within(segment.from), within(segment.to))) return false;
    }
    if (hull.core && !hidden.holds(span)) {
        for (const Facet& facet : *hull.core)
            if (const auto behind = hidden_span(segment, facet, screen_.tolerance())) hidden.add(*behind);
    }
    return !hidden.holds(span);
}

void FacetTree::find_hidden(const Segment& segment, Cover& hidden) const {
    FacetSearch search(screen_, has_clear_faces_, segment, hidden);
    std::array<std::uint32_t, 3 * 64 + 4> waiting; // each level splits off a bit of an item, and leaves three behind
    waiting[0] = 0;
    for (std::size_t count = 1; count > 0;) {
        const Node& node = nodes_[waiting[--count]];
        if (node.hull != none) {
            search.finish();
            if (hidden.is_whole()) return;
            if (!may_hide_more(hulls_[node.hull], segment, hidden)) continue;
        }
        const unsigned hits = search.hits(node);
        node.append(hits & ~node.are_facets, waiting.data(), count);
        if ((hits & node.are_facets) != 0 && !search.add(node, hits & node.are_facets)) return;
    }
    search.finish();
}

} // namespace diorama::wire
