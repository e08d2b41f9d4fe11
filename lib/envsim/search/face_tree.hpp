#pragma once

#include "envsim/site/face.hpp"
#include "geometry/box_tree.hpp"

namespace diorama::envsim {

/// Added to every bound, so that rounding cannot shut out a face that an exact test would take.
inline constexpr double search_margin_m = 1e-5;

/// A search tree over faces. Where long, slanted faces would have boxes that overlap everywhere, each is covered by
/// several smaller boxes, and a search may then visit it more than once.
class FaceTree {
public:
    explicit FaceTree(std::span<const Face> faces);

    [[nodiscard]] Box3 bounds() const { return tree_.bounds(); }

    /// As `BoxTree::search_near`.
    template <class Visit>
    void search_near(const Vec3& point, double reach_squared, const Visit& visit) const {
        tree_.search_near(point, reach_squared, [&](std::uint32_t piece) { return visit(face_of(piece)); });
    }

    /// Visits the faces that may be within `reach_m` of the leg. The visits may shrink it.
    template <class Visit>
    void search_along(const Vec3& from, const Vec3& to, const double& reach_m, const Visit& visit) const {
        const Sweep sweep({from, from}, to - from);
        const Box3 swept{glm::min(from, to), glm::max(from, to)};
        const auto is_near = [&](const Box3& node) {
            const Vec3 gap = glm::max(glm::max(node.low - swept.high, swept.low - node.high), 0.0);
            return length_squared(gap) <= reach_m * reach_m && sweep.meets(node.grown(reach_m));
        };
        tree_.search(is_near, [&](std::uint32_t piece) {
            visit(face_of(piece));
            return true;
        });
    }

    /// The faces that may be met while `box` slides by `shift`, each once. False if there are more than `most`.
    bool gather(const Box3& box, const Vec3& shift, std::size_t most, std::vector<std::uint32_t>& faces) const;

private:
    /// A box that slides along a straight line.
    class Sweep {
    public:
        Sweep(const Box3& box, const Vec3& shift);

        /// The slab test.
        [[nodiscard]] bool meets(const Box3& other) const {
            const Vec3 at_low = (other.low - box_.high) * rate_;
            const Vec3 at_high = (other.high - box_.low) * rate_;
            const Vec3 enters = glm::min(at_low, at_high);
            const Vec3 leaves = glm::max(at_low, at_high);
            return std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.0)) <=
                   std::min(std::min(leaves.x, leaves.y), std::min(leaves.z, 1.0));
        }

    private:
        Box3 box_;
        Vec3 rate_;
    };

    [[nodiscard]] std::uint32_t face_of(std::uint32_t piece) const { return faces_.empty() ? piece : faces_[piece]; }

    std::vector<std::uint32_t> faces_; ///< Of each piece. Empty where no face is cut up.
    BoxTree tree_;
};

} // namespace diorama::envsim
