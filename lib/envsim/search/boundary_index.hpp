#pragma once

#include "envsim/search/face_tree.hpp"
#include "envsim/search/runs.hpp"
#include "envsim/site/site.hpp"

namespace diorama::envsim {

/// Searches among the scene's boundaries. The scene must outlive it.
class BoundaryIndex {
public:
    BoundaryIndex(const Site& site, double ground_tolerance_m);

    /// Fills in the columns from `boundary` to `boundary_distance`, and `face`. The first of equals wins.
    /// Inside a solid the distance is 0, the point is the pose itself, and the normal points the way out.
    void find_nearest(std::span<const Pose> poses, Table& table, Nearest rule) const;

    /// Fills in `clearance`, the least true distance on the leg to each pose, and where that is.
    /// The poses need their motion, and the table what `find_nearest` gives.
    void find_clearances(const Poses& poses, Table& table) const;

    /// Marks the point of the leg that is nearest to each face that comes within `reach_m`.
    void mark_approaches(const Poses& poses, std::size_t row, double reach_m, std::vector<LegMark>& marks) const;

    /// Marks where the leg comes squarely in front of each of those faces, and where it leaves that space.
    void mark_fronts(const Poses& poses, std::size_t row, double reach_m, std::vector<LegMark>& marks) const;

    /// False if no face is nearer than this one, by more than `margin_m`, anywhere between the points.
    [[nodiscard]] bool may_be_nearer_than(std::uint32_t face, const Vec3& from, const Vec3& to, double margin_m) const;

    /// The boundary of a solid that holds the point, or `none`.
    [[nodiscard]] std::uint32_t solid_around(const Vec3& point) const;

    /// Whether all that is within `reach_m` lies under the point, as ground and roofs do under a drone that lands.
    [[nodiscard]] bool has_only_ground_within(const Vec3& point, double reach_m) const;

    /// The point itself, unless it is a little under the lowest boundary or z = 0, whichever is lower: then the point
    /// above it on that ground.
    [[nodiscard]] Vec3 resting(const Vec3& point) const {
        return point.z < ground_m_ && point.z >= ground_m_ - ground_tolerance_m_ ? Vec3(Vec2(point), ground_m_) : point;
    }

    [[nodiscard]] const FaceTree& tree() const { return tree_; }
    [[nodiscard]] const Face& face(std::uint32_t index) const { return faces_[index]; }
    [[nodiscard]] const Box3& bounds() const { return bounds_; }
    [[nodiscard]] double ground_tolerance_m() const { return ground_tolerance_m_; }

private:
    struct Candidate;

    bool gather_nearest(const Box3& box, bool must, std::vector<Candidate>& candidates) const;
    [[nodiscard]] Candidate nearest_straight_on(const Vec3& point, std::uint32_t guess) const;
    void describe_nearest(const Run& run, Table& table) const;
    void find_insides(const Run& run, std::span<const Pose> poses, Table& table, Nearest rule) const;

    const std::vector<Face>& faces_;
    const std::vector<Solid>& solids_;
    FaceTree tree_;
    BoxTree solid_tree_;
    Box3 bounds_;
    double ground_m_;
    double ground_tolerance_m_;
};

} // namespace diorama::envsim
