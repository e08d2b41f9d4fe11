#pragma once

#include "wire/visibility/facet_scan.hpp"
#include "wire/visibility/occlusion.hpp"

#include <memory>

namespace diorama::wire {

/// Finds hidden lines for pictures in pixels, in a time that does not grow with the layers of faces.
///
/// It records the nearest facet at each pixel's centre, set back by its own slope so that it never hides a line that
/// lies on it. A point is hidden where the pixels on both sides of the line are in front of it. Elsewhere the depths
/// decide nothing: the facets recorded there are tested exactly, so outlines and thin walls are cut true.
/// Most edges need no such look: all the faces round them kept every pixel, or lie well behind others at every pixel.
class DepthMap {
public:
    /// The screen must outlive the map.
    explicit DepthMap(const Screen& screen);

    /// How an edge of a face is seen, if the faces round it tell.
    [[nodiscard]] Sight sight_of(const Edge& edge) const {
        return static_cast<Sight>(sights_[edge[0]] | sights_[edge[1]]);
    }

    /// Sets `hidden` to what lies behind facets.
    void find_hidden(const Segment& segment, Cover& hidden) const;

private:
    class Samples;

    /// From the screen to the map, where whole numbers are the centres of its pixels.
    [[nodiscard]] Vec3 on_map(const Vec3& point) const { return point * scale_ - origin_; }

    /// Whether every pixel over the box is already in front of it.
    [[nodiscard]] bool hides(const Box3& box) const;
    void fill_all(std::span<const Patch> patches);
    Sight fill(const FacetScans& scans, std::size_t at);
    void note(std::uint32_t facet, Sight sight);
    void note_overdrawn(lanes::Ints facets, unsigned which);
    void test_facets(const Segment& segment, Samples samples, Cover& hidden) const;

    const Screen& screen_;
    Vec3 scale_{1};
    Vec3 origin_{0};
    double setback_limit_ = 1; ///< The least share of its nearness that a facet keeps.
    std::ptrdiff_t width_ = 0;
    std::vector<float> nearness_;             ///< 0 where there is no facet,
    std::unique_ptr<std::uint32_t[]> facets_; ///< and there this means nothing.
    std::vector<std::uint8_t> sights_;        ///< For each vertex, the bits of the sights of all its faces.
};

} // namespace diorama::wire
