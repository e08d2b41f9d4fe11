#pragma once

#include "envsim/columns.hpp"
#include "envsim/search/area_index.hpp"
#include "envsim/search/boundary_index.hpp"

namespace diorama::envsim {

inline constexpr double usual_ground_tolerance_m = 0.5;

/// A scene made ready for questions, which may be asked from several threads at once.
class Environment {
public:
    /// Logs drift, so a pose up to `ground_tolerance_m` under the ground counts as standing on it.
    explicit Environment(Site site, double ground_tolerance_m = usual_ground_tolerance_m);
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;
    ~Environment() = default;

    [[nodiscard]] const Site& site() const { return site_; }
    [[nodiscard]] const AreaIndex& areas() const { return *areas_; }
    [[nodiscard]] const BoundaryIndex& boundaries() const { return *boundaries_; }

    /// Where the scene has something to say. A trace that never enters it is probably in another frame.
    [[nodiscard]] Box3 extent() const;

    /// Starts `table` anew with the poses' own columns, their areas and the areas' properties.
    /// With `may_rest`, a pose a little under the ground gets the area above it.
    void look_up_areas(const Columns& columns, std::span<const Pose> poses, Table& table, bool may_rest = false) const;

    /// Throws Error, with the line, for the first pose in an area that the rules have no answer for.
    void refuse_bare_areas(std::span<const Pose> poses, const Table& table) const;

private:
    void copy_properties(const Columns& columns, std::span<const Pose> poses, Table& table) const;

    Site site_;
    std::optional<AreaIndex> areas_; ///< These two are made side by side.
    std::optional<BoundaryIndex> boundaries_;
};

} // namespace diorama::envsim
