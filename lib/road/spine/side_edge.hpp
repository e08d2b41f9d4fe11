#pragma once

#include "road/spine/edge.hpp"

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace diorama::road {

/// A bend that was too tight for the road's width.
struct Repair {
    std::size_t station = 0; ///< The tightest of the bend.
    double kept = 1;         ///< The share of that side's width that is left at its narrowest.
};

/// One side of a whole road: plain for the most part, and repaired wherever it would fold.
class SideEdge {
public:
    SideEdge() = default;
    /// `joint_at` describes each of `count` stations.
    SideEdge(std::size_t count, bool closed, const std::function<Joint(std::size_t)>& joint_at);

    /// `EdgePoint::arm` of a station, if its edge point was moved.
    [[nodiscard]] std::optional<Vec2> moved_arm(std::size_t station) const;

    [[nodiscard]] const std::vector<Repair>& repairs() const { return repairs_; }
    [[nodiscard]] double shortest_step() const { return shortest_step_; }

private:
    struct Moved {
        std::size_t station;
        Vec2 arm;
    };

    void repair(std::size_t first, std::size_t segments, std::size_t count,
                const std::function<Joint(std::size_t)>& joint_at);

    std::deque<Moved> moved_; ///< Grows without a copy.
    static constexpr std::size_t block_size = 8;
    std::vector<std::uint32_t> block_starts_; ///< Where each block of stations starts in `moved_`.
    std::vector<Repair> repairs_;
    double shortest_step_ = std::numeric_limits<double>::infinity();
};

} // namespace diorama::road
