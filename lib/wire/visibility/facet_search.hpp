#pragma once

// What the two exact searches, FacetTree and FacetGrid, have in common.

#include "draw/lanes.hpp"
#include "wire/visibility/occlusion.hpp"

namespace diorama::wire {

/// As fine as an SVG's coordinates are written. Boxes are grown by it, which also covers their rounding.
inline constexpr double finest_px = 0.01;

/// Up to four boxes on the screen, which are tested at once, and a number for each.
struct FourBoxes {
    lanes::Floats centre_x{};
    lanes::Floats centre_y{};
    lanes::Floats half_width{};
    lanes::Floats half_height{};
    lanes::Floats nearest{}; ///< 0 where there is no box.
    std::array<std::uint32_t, 4> numbers{};

    void set(std::size_t at, const Box3& box, std::uint32_t number) {
        centre_x[at] = static_cast<float>(box.centre().x);
        centre_y[at] = static_cast<float>(box.centre().y);
        half_width[at] = static_cast<float>(box.size().x / 2 + finest_px);
        half_height[at] = static_cast<float>(box.size().y / 2 + finest_px);
        nearest[at] = static_cast<float>(box.high.z);
        numbers[at] = number;
    }

    /// Appends the numbers whose bit is set in `which`, without a branch. The list must have room for all four.
    void append(unsigned which, std::uint32_t* list, std::size_t& count) const {
        for (std::size_t at = 0; at < numbers.size(); ++at) {
            list[count] = numbers[at];
            count += which >> at & 1;
        }
    }
};

/// The search for what hides one segment.
class FacetSearch {
public:
    /// Starts `hidden` afresh. The screen, the segment and the cover must outlive it.
    FacetSearch(const Screen& screen, bool has_clear_faces, const Segment& segment, Cover& hidden)
        : screen_(screen), segment_(segment), hidden_(hidden), has_clear_faces_(has_clear_faces),
          farthest_(spread(std::min(segment.from.z, segment.to.z) * (1 + screen.tolerance() / 2))),
          middle_x_(spread(segment.at(0.5).x)), middle_y_(spread(segment.at(0.5).y)),
          half_x_(spread((segment.to.x - segment.from.x) / 2)), half_y_(spread((segment.to.y - segment.from.y) / 2)),
          half_width_(lanes::abs(half_x_)), half_height_(lanes::abs(half_y_)) {
        hidden.reset(finest_px / std::max(glm::length(Vec2(segment.to - segment.from)), finest_px));
    }

    /// What is no nearer than this hides nothing.
    [[nodiscard]] float farthest() const { return farthest_[0]; }

    /// A bit for each box that reaches in front of the segment.
    [[nodiscard]] unsigned hits(const FourBoxes& boxes) const {
        const lanes::Floats x = boxes.centre_x - middle_x_;
        const lanes::Floats y = boxes.centre_y - middle_y_;
        return lanes::bits((boxes.nearest > farthest_) & (lanes::abs(x) <= boxes.half_width + half_width_) &
                           (lanes::abs(y) <= boxes.half_height + half_height_) &
                           (lanes::abs(y * half_x_ - x * half_y_) <=
                            boxes.half_width * half_height_ + boxes.half_height * half_width_));
    }

    /// Takes the facets whose bit is set, and tests them once there are enough. False if the segment is wholly hidden.
    bool add(const FourBoxes& facets, unsigned which) {
        facets.append(which, waiting_.data(), count_);
        if (count_ < worth_a_test) return true;
        finish();
        return !hidden_.is_whole();
    }

    /// Tests the facets that are still waiting.
    void finish();

private:
    static constexpr std::size_t worth_a_test = 12;

    static lanes::Floats spread(double value) { return lanes::all(static_cast<float>(value)); }

    const Screen& screen_;
    const Segment& segment_;
    Cover& hidden_;
    bool has_clear_faces_;
    lanes::Floats farthest_;
    lanes::Floats middle_x_;
    lanes::Floats middle_y_;
    lanes::Floats half_x_; ///< From the middle to the end,
    lanes::Floats half_y_;
    lanes::Floats half_width_; ///< and the same without a sign.
    lanes::Floats half_height_;
    std::size_t count_ = 0;
    std::array<std::uint32_t, worth_a_test + 4> waiting_{};
};

} // namespace diorama::wire
