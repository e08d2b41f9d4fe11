#pragma once

#include "wire/visibility/facet_search.hpp"

namespace diorama::wire {

/// Finds the same hidden lines as FacetTree, faster, where the facets are small and evenly spread, as
/// those of a scan are. Each cell of a grid lists the facets that reach into it, from the front.
class FacetGrid {
public:
    /// Nothing where the facets do not suit a grid. The screen must outlive it.
    [[nodiscard]] static std::optional<FacetGrid> of(const Screen& screen);

    [[nodiscard]] static Sight sight_of(const Edge& /*edge*/) { return Sight::unknown; }

    /// Sets `hidden` to what lies behind facets.
    void find_hidden(const Segment& segment, Cover& hidden) const;

private:
    using Cells = Box<glm::ivec2>;

    struct Facets : FourBoxes {
        float nearest_left = 0;        ///< No facet from here to the end of the cell is nearer.
        std::uint8_t begin_column = 0; ///< A bit for each facet that is in no cell to the left,
        std::uint8_t begin_row = 0;    ///< and for each that is in none above.
    };

    FacetGrid(const Screen& screen, double cell_px);

    [[nodiscard]] Cells cells_of(const Vec2& low, const Vec2& high) const;
    [[nodiscard]] std::size_t index_of(int column, int row) const {
        return static_cast<std::size_t>(row) * size_.x + column;
    }
    template <class Visit>
    void for_each_cell(const Box3& box, const Visit& visit) const;
    [[nodiscard]] bool make_room();
    void fill();
    /// False once the segment is wholly hidden. Facets that are also in the cell to the left, or above, can be skipped.
    bool search_cell(FacetSearch& search, std::size_t cell, bool after_left, bool after_above) const;

    const Screen& screen_;
    bool has_clear_faces_;
    double cells_per_px_;
    glm::ivec2 size_;
    std::vector<std::uint32_t> starts_; ///< Of each cell in `facets_`, and the end of the last.
    std::vector<Facets> facets_;
};

} // namespace diorama::wire
