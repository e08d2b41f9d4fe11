#include "wire/visibility/facet_grid.hpp"

#include "base/memory.hpp"
#include "wire/visibility/clear_faces.hpp"

namespace diorama::wire {

std::optional<FacetGrid> FacetGrid::of(const Screen& screen) {
    constexpr std::size_t fewest_facets = 2000;    // a tree of fewer is quick
    constexpr std::size_t most_facets = 2'000'000; // and one of more takes less memory
    if (screen.facet_count() < fewest_facets || screen.facet_count() > most_facets) return std::nullopt;
    constexpr std::size_t step = 31;
    double sides_px = 0;
    double sampled = 0;
    for (std::size_t at = 0; at < screen.facet_count(); at += step) {
        screen.for_each_facet(at, at + 1, [&](std::uint32_t, const Facet& facet) {
            sides_px += std::max(bounds_of(facet).size().x, bounds_of(facet).size().y);
            ++sampled;
        });
    }
    if (!(sides_px > 0)) return std::nullopt;
    constexpr double facets_across_a_cell = 2;
    const Vec2 size = screen.bounds().size();
    const double least_cell_px = std::max({size.x, size.y, 1.0}) / std::sqrt(static_cast<double>(screen.facet_count()));
    FacetGrid grid(screen, std::max(facets_across_a_cell * sides_px / sampled, least_cell_px));
    if (!grid.make_room()) return std::nullopt;
    grid.fill();
    return grid;
}

FacetGrid::FacetGrid(const Screen& screen, double cell_px)
    : screen_(screen), has_clear_faces_(has_clear_faces(screen.subject().surface)), cells_per_px_(1 / cell_px),
      size_(screen.bounds().size() * cells_per_px_ + 1.0) {}

inline FacetGrid::Cells FacetGrid::cells_of(const Vec2& low, const Vec2& high) const {
    const auto cell_at = [&](const Vec2& point) {
        return glm::ivec2(glm::clamp((point - screen_.bounds().low) * cells_per_px_, Vec2(0), Vec2(size_ - 1)));
    };
    return {cell_at(low - finest_px), cell_at(high + finest_px)};
}

/// Calls `visit(cell, is_in_first_column, is_in_first_row)`.
template <class Visit>
void FacetGrid::for_each_cell(const Box3& box, const Visit& visit) const {
    const auto [first, last] = cells_of(box.low, box.high);
    for (int row = first.y; row <= last.y; ++row)
        for (int column = first.x; column <= last.x; ++column)
            visit(index_of(column, row), column == first.x, row == first.y);
}

/// False if large facets are in too many cells, or the usual facet is in a crowded one.
bool FacetGrid::make_room() {
    constexpr std::size_t most_cells_per_facet = 6;
    constexpr double most_in_a_cell = 200;
    std::vector<std::uint32_t> counts(index_of(0, size_.y));
    const std::size_t most_entries = most_cells_per_facet * screen_.facet_count();
    std::size_t entries = 0;
    screen_.for_each_facet(0, screen_.facet_count(), [&](std::uint32_t, const Facet& facet) {
        if (entries > most_entries) return;
        for_each_cell(bounds_of(facet), [&](std::size_t cell, bool, bool) {
            ++counts[cell];
            ++entries;
        });
    });
    double crowding = 0;
    starts_.reserve(counts.size() + 1);
    starts_.push_back(0);
    for (const std::uint32_t count : counts) {
        starts_.push_back(starts_.back() + (count + lanes::count - 1) / lanes::count);
        crowding += static_cast<double>(count) * count;
    }
    return entries <= most_entries && crowding <= most_in_a_cell * static_cast<double>(entries);
}

void FacetGrid::fill() {
    facets_.reserve(starts_.back());
    prefer_huge_pages(facets_.data(), facets_.capacity() * sizeof(Facets));
    facets_.resize(starts_.back());
    std::vector<std::uint32_t> counts(starts_.size());
    for (const Patch& patch : screen_.patches_from_the_front()) {
        screen_.for_each_facet(patch.begin, patch.end, [&](std::uint32_t number, const Facet& facet) {
            const Box3 box = bounds_of(facet);
            for_each_cell(box, [&](std::size_t cell, bool is_in_first_column, bool is_in_first_row) {
                const std::uint32_t place = counts[cell]++;
                const std::uint32_t lane = place % lanes::count;
                Facets& four = facets_[starts_[cell] + place / lanes::count];
                four.set(lane, box, number);
                four.nearest_left = std::max(four.nearest_left, static_cast<float>(patch.bounds.high.z));
                four.begin_column |= static_cast<unsigned>(is_in_first_column) << lane;
                four.begin_row |= static_cast<unsigned>(is_in_first_row) << lane;
            });
        });
    }
}

inline bool FacetGrid::search_cell(FacetSearch& search, std::size_t cell, bool after_left, bool after_above) const {
    const unsigned any_column = after_left ? 0 : 15;
    const unsigned any_row = after_above ? 0 : 15;
    for (const Facets& four : std::span(facets_).subspan(starts_[cell], starts_[cell + 1] - starts_[cell])) {
        if (four.nearest_left <= search.farthest()) break;
        if (!search.add(four, search.hits(four) & (four.begin_column | any_column) & (four.begin_row | any_row)))
            return false;
    }
    return true;
}

void FacetGrid::find_hidden(const Segment& segment, Cover& hidden) const {
    FacetSearch search(screen_, has_clear_faces_, segment, hidden);
    // A long segment goes in pieces, since most cells of its box are far from it.
    constexpr double longest_piece_cells = 3;
    const Vec2 way = glm::abs(Vec2(segment.to - segment.from));
    const int pieces = 1 + static_cast<int>(std::min(way.x, way.y) * cells_per_px_ / longest_piece_cells);
    Vec2 from(segment.from);
    for (int piece = 1; piece <= pieces; ++piece) {
        const Vec2 to(piece == pieces ? segment.to : segment.at(1.0 * piece / pieces));
        const auto [first, last] = cells_of(glm::min(from, to), glm::max(from, to));
        for (int row = first.y; row <= last.y; ++row)
            for (int column = first.x; column <= last.x; ++column)
                if (!search_cell(search, index_of(column, row), column > first.x, row > first.y)) return;
        from = to;
    }
    search.finish();
}

} // namespace diorama::wire
