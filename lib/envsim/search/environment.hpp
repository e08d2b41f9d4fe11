#pragma once

#include "envsim/columns.hpp"
#include "envsim/search/area_index.hpp"
#include "envsim/search/boundary_index.hpp"

namespace diorama::envsim {

/// A scene made ready for questions, which may be asked from several threads at once.
class Environment {
public:
    explicit Environment(Site site);
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;
    ~Environment() = default;

    [[nodiscard]] const Site& site() const { return site_; }
    [[nodiscard]] const AreaIndex& areas() const { return areas_; }
    [[nodiscard]] const BoundaryIndex& boundaries() const { return boundaries_; }

    /// Where the scene has something to say. A trace that never enters it is probably in another frame.
    [[nodiscard]] Box3 extent() const;

    /// Starts `table` anew with the poses' own columns, their areas and the areas' properties.
    void look_up_areas(const Columns& columns, std::span<const Pose> poses, Table& table) const;

    /// Throws Error, with the line, for the first pose in an area that the rules have no answer for.
    void refuse_bare_areas(std::span<const Pose> poses, const Table& table) const;

private:
    void copy_properties(const Columns& columns, std::span<const Pose> poses, Table& table) const;

    Site site_;
    AreaIndex areas_;
    BoundaryIndex boundaries_;
};

} // namespace diorama::envsim
