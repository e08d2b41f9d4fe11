#include "plant/skeleton/contacts.hpp"

#include "base/maths.hpp"
#include "geometry/nearest.hpp"

#include <algorithm>
#include <utility>

namespace diorama::plant {
namespace {

/// The room that a segment takes: so many radii, and so many times the tolerance.
constexpr double taken_radii = 1.15;
constexpr double taken_tolerances = 0.75;
/// A branch with less than this share of another's radius would be lost in that one's collar.
constexpr double dwarfed_share = 0.25;

} // namespace

Contacts::Contacts(std::span<const Segment> segments, double tolerance, double fork_spread)
    : segments_(segments), fork_spread_(fork_spread), wood_(segments.size()), way_(segments.size()),
      main_child_(segments.size()) {
    for (std::uint32_t index = 0; index < segments.size(); ++index) {
        const Segment& segment = segments[index];
        const Segment& parent = segments[segment.parent];
        // Along an axis the bark tapers from one joint to the next.
        const double radius =
            std::clamp(segment.order == parent.order ? parent.radius : 0, segment.radius, 2 * segment.radius);
        const double room = taken_radii * radius + taken_tolerances * tolerance;
        wood_[index] = {parent.end, segment.end, static_cast<float>(room), segment.parent};
        way_[index] = way_[segment.parent] + glm::distance(wood_[index].start, wood_[index].end);
        std::uint32_t& main = main_child_[segment.parent];
        if (main == 0 || segment.radius > segments[main].radius) main = index;
    }
}

std::vector<IndexPair> Contacts::pairs_within_reach(float leeway, std::span<const std::uint8_t> may_move) const {
    const auto reach_of = [&](std::uint32_t index) {
        return wood_[index].room * (may_move[index] != 0 ? 1 + leeway : 1);
    };
    std::vector<Box<Vec3f>> boxes;
    boxes.reserve(wood_.size());
    for (std::uint32_t index = 0; index < wood_.size(); ++index) {
        const Wood& wood = wood_[index];
        boxes.push_back(
            Box<Vec3f>{glm::min(wood.start, wood.end), glm::max(wood.start, wood.end)}.grown(reach_of(index)));
    }
    return near_pairs(boxes, [&](IndexPair pair) {
        const Wood& a = wood_[pair.first];
        const Wood& b = wood_[pair.second];
        if (b.parent == pair.first || b.parent == a.parent || pair.first == 0) return false;
        // Most pairs are settled by the distance between their whole lines.
        const float reach = reach_of(pair.first) + reach_of(pair.second);
        const Vec3f normal = glm::cross(a.end - a.start, b.end - b.start);
        if (maths::square(glm::dot(b.start - a.start, normal)) > reach * reach * length_squared(normal)) return false;
        return distance_between_segments(a.start, a.end, b.start, b.end) < reach;
    });
}

Contact Contacts::between(std::uint32_t a, std::uint32_t b) const {
    const Vec3& a_from = segments_[wood_[a].parent].end;
    const Vec3& b_from = segments_[wood_[b].parent].end;
    Contact contact{nearest_shares(a_from, segments_[a].end, b_from, segments_[b].end)};
    contact.apart =
        glm::mix(b_from, segments_[b].end, contact.shares.y) - glm::mix(a_from, segments_[a].end, contact.shares.x);
    const double distance = glm::length(contact.apart);
    if (distance < wood_[a].room + wood_[b].room) contact.lack = needed(a, b, contact.shares) - distance;
    return contact;
}

/// Walks down from both points to where their ways meet. Only the arms of a fork may be nearer than their rooms, and
/// not the branches of those arms.
double Contacts::needed(std::uint32_t a, std::uint32_t b, Vec2 shares) const {
    const double rooms = wood_[a].room + wood_[b].room;
    const double to_a = glm::mix<double>(way_[wood_[a].parent], way_[a], shares.x);
    const double to_b = glm::mix<double>(way_[wood_[b].parent], way_[b], shares.y);
    const auto way_round = [&] { return std::abs(to_a - way_[a]) + std::abs(to_b - way_[b]); };
    std::array may_pass_fork{segments_[b].radius > dwarfed_share * segments_[a].radius,
                             segments_[a].radius > dwarfed_share * segments_[b].radius};
    while (a != b) {
        const bool is_a = a > b;
        std::uint32_t& later = is_a ? a : b;
        if (!is_main(later) && !std::exchange(may_pass_fork[is_a ? 0 : 1], false)) return rooms;
        later = wood_[later].parent;
        if (fork_spread_ * way_round() > 2 * rooms) return rooms;
    }
    return std::min(rooms, fork_spread_ * way_round());
}

} // namespace diorama::plant
