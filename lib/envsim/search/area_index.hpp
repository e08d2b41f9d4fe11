#pragma once

#include "envsim/site/site.hpp"
#include "envsim/trace/poses.hpp"
#include "geometry/box_tree.hpp"

#include <span>

namespace diorama::envsim {

/// Finds the area that holds a point, by the scene's rules. The scene must outlive it.
class AreaIndex {
public:
    explicit AreaIndex(const Site& site);

    /// Writes the index of the winning area for each pose that is in one.
    void find(std::span<const Pose> poses, std::span<double> areas) const;

    /// Every area that holds the point, the winner first.
    [[nodiscard]] std::vector<std::uint32_t> all_holding(const Vec3& point) const;

    /// Whether areas that take precedence leave it no room to win in.
    [[nodiscard]] bool is_hidden(std::uint32_t area) const;

    /// The area whose box is nearest; `none` in a scene without any.
    [[nodiscard]] std::uint32_t nearest(const Vec3& point) const;

    [[nodiscard]] Box3 bounds() const { return tree_.bounds(); }

private:
    [[nodiscard]] bool holds(std::uint32_t area, const Vec3& point) const;
    /// The areas within the probe's reach of `box`, by precedence. False if there are more than `most`.
    bool gather(const Box3& box, std::size_t most, std::vector<std::uint32_t>& areas) const;

    const Site& site_;
    BoxTree tree_;
    std::vector<std::uint32_t> ranks_; ///< The lowest wins.
};

} // namespace diorama::envsim
