#pragma once

#include "envsim/search/runs.hpp"
#include "envsim/site/site.hpp"
#include "geometry/box_tree.hpp"

#include <span>

namespace diorama::envsim {

/// Finds the area that holds a point, by the scene's rules. The scene must outlive it.
class AreaIndex {
public:
    explicit AreaIndex(const Site& site);

    /// Writes the index of the winning area for each pose that is in one.
    void find(std::span<const Pose> poses, std::span<double> areas) const;

    /// The same for the poses that are in none yet, but are no more than `depth_m` under the ground: at z = 0, or at
    /// the bottom of the lowest area if that is lower.
    void find_resting(std::span<const Pose> poses, double depth_m, std::span<double> areas) const;

    /// Marks where the legs enter and leave each area that can win on them, also when it reaches `depth_m` lower.
    void mark_legs(const Poses& poses, double depth_m, std::vector<LegMark>& marks) const;

    /// Every area that holds the point, the winner first.
    [[nodiscard]] std::vector<std::uint32_t> all_holding(const Vec3& point) const;

    /// Whether areas that take precedence leave it no room to win in.
    [[nodiscard]] bool is_hidden(std::uint32_t area) const;

    /// The area that wins where a leg runs through `area`, unless that lies wholly within it, as a part cut out of it
    /// does. Otherwise `none`.
    [[nodiscard]] std::uint32_t hider_on_leg(std::uint32_t area, const Vec3& from, const Vec3& to) const;

    /// The area whose box is nearest; `none` in a scene without any.
    [[nodiscard]] std::uint32_t nearest(const Vec3& point) const;

    [[nodiscard]] Box3 bounds() const { return tree_.bounds(); }

private:
    struct Candidate;

    [[nodiscard]] bool holds(std::uint32_t area, const Vec3& point) const;
    [[nodiscard]] std::uint32_t winner_at(const Vec3& point) const;
    [[nodiscard]] Box3 reach_of(std::uint32_t area) const;
    /// The areas that can win somewhere in `box`, by precedence, of those whose box `is_met`.
    /// False if there are more than `most`.
    template <class IsMet>
    bool gather(const Box3& box, const IsMet& is_met, std::size_t most, std::vector<Candidate>& areas) const;

    const Site& site_;
    std::vector<std::uint32_t> by_rank_; ///< The areas in order of precedence, which is how the tree numbers them.
    BoxTree tree_;
};

} // namespace diorama::envsim
