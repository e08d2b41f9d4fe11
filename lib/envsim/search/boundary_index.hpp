#pragma once

#include "envsim/search/runs.hpp"
#include "envsim/site/site.hpp"
#include "geometry/box_tree.hpp"

namespace diorama::envsim {

/// Searches among the scene's boundaries. The scene must outlive it.
class BoundaryIndex {
public:
    explicit BoundaryIndex(const Site& site);

    /// Fills in the columns from `boundary` to `boundary_distance`, by the scene's rules. The first of equals wins.
    void find_nearest(std::span<const Pose> poses, Table& table) const;

    /// The boundaries that may be met while `box` slides by `shift`. False if there are more than `most`.
    bool gather(const Box3& box, const Vec3& shift, std::size_t most, std::vector<std::uint32_t>& boundaries) const;

    [[nodiscard]] const Rectangle& shape(std::uint32_t boundary) const { return shapes_[boundary]; }
    [[nodiscard]] Box3 bounds() const { return tree_.bounds(); }

private:
    struct Candidate;

    bool gather_nearest(const Run& run, std::vector<Candidate>& candidates) const;
    [[nodiscard]] Candidate nearest_among(std::span<const Candidate> candidates, const Vec3& centre,
                                          const Vec3& point) const;
    [[nodiscard]] Candidate nearest_straight_on(const Vec3& point, std::uint32_t guess) const;

    const std::vector<Rectangle>& shapes_;
    Nearest rule_;
    BoxTree tree_;
};

} // namespace diorama::envsim
