#include "plant/skeleton/clearance.hpp"

#include "plant/skeleton/contacts.hpp"

#include <algorithm>
#include <array>

namespace diorama::plant {
namespace {

/// Wood that carries more segments than this is a limb.
constexpr std::uint32_t largest_twig = 30;
/// Limbs part at 28 degrees or more, and twigs at 17.
constexpr double limb_spread = 0.25;
constexpr double twig_spread = 0.15;
constexpr int most_limb_rounds = 6;
constexpr std::uint8_t twig_rounds = 3;
/// A limb bends along this many times the room that it and the other need.
constexpr double bend_rooms = 6;
/// In all, the end of a segment moves against its start by this share of its length, and half its radius.
constexpr double most_bend = 0.5;
/// The joint of a twig may move this many times its room.
constexpr float leeway = 1.2F;
/// A push goes a little too far, so that the next round finds nothing to do.
constexpr double overshoot = 1.25;
/// A limb that lacks less than this share of its room is left as it is.
constexpr double slight_lack = 0.06;
/// A root that still lacks this share is jammed.
constexpr double jammed_lack = 0.4;
constexpr double root_foot_radii = 2;

/// A joint stays on its side of the ground.
void move_joint(Segment& segment, const Vec3& home, Vec3 offset) {
    offset.z = segment.is_root ? std::min(offset.z, -home.z / 2) : std::max(offset.z, -home.z / 2);
    segment.end = home + offset;
}

/// Moves each joint by its own bend and by all those below it.
void apply_bends(std::span<Segment> segments, std::vector<Vec3> bends) {
    for (std::size_t index = 1; index < segments.size(); ++index) {
        bends[index] += bends[segments[index].parent];
        if (bends[index] != Vec3(0)) move_joint(segments[index], segments[index].end, bends[index]);
    }
}

/// The segments along which `mover` can bend without taking `other` with it, from itself down.
std::vector<std::uint32_t> stretch_to_bend(std::span<const Segment> limbs, std::uint32_t mover, std::uint32_t other,
                                           double length) {
    std::vector<std::uint32_t> stretch;
    for (; length > 0 && limbs[mover].order > 0; mover = limbs[mover].parent) {
        while (other > mover) other = limbs[other].parent;
        if (other == mover) break;
        stretch.push_back(mover);
        length -= glm::distance(limbs[mover].end, limbs[limbs[mover].parent].end);
    }
    return stretch;
}

/// For each limb segment, how far its end must move against its start. Empty if all have room.
std::vector<Vec3> find_bends(std::span<const Segment> limbs, double tolerance) {
    const Contacts contacts(limbs, tolerance, limb_spread);
    std::vector<std::pair<Contact, IndexPair>> found;
    for (const auto [a, b] : contacts.pairs_within_reach(0, std::vector<std::uint8_t>(limbs.size()))) {
        const Contact contact = contacts.between(a, b);
        if (contact.lack > slight_lack * std::min(contacts.room_of(a), contacts.room_of(b)))
            found.push_back({contact, {a, b}});
    }
    std::ranges::stable_sort(found, std::greater{}, [](const auto& each) { return each.first.lack; });
    std::vector<Vec3> bends(found.empty() ? 0 : limbs.size(), Vec3(0));
    for (const auto& [contact, pair] : found) {
        const auto [a, b] = pair;
        const double length = bend_rooms * (contacts.room_of(a) + contacts.room_of(b));
        const std::array stretches{stretch_to_bend(limbs, a, b, length), stretch_to_bend(limbs, b, a, length)};
        const bool moves_a = stretches[1].empty() || (!stretches[0].empty() && limbs[a].radius < limbs[b].radius);
        const std::vector<std::uint32_t>& stretch = stretches[moves_a ? 0 : 1];
        // One crossing shows as many contacts, of which the worst speaks for all.
        if (std::ranges::any_of(stretch, [&](std::uint32_t index) { return bends[index] != Vec3(0); })) continue;
        const Vec3 push = unit_or(contact.apart, upward) * (overshoot * (moves_a ? -contact.lack : contact.lack));
        for (const std::uint32_t index : stretch) bends[index] = push / static_cast<double>(stretch.size());
    }
    return bends;
}

/// Where two limbs meet, the thinner bends away, and takes along all that it carries.
void part_limbs(std::span<Segment> segments, std::span<const std::uint8_t> is_twig, double tolerance) {
    std::vector<Segment> limbs;
    std::vector<std::uint32_t> limb_index(segments.size());
    for (std::size_t index = 0; index < segments.size(); ++index) {
        if (is_twig[index] != 0) {
            limb_index[index] = limb_index[segments[index].parent];
            continue;
        }
        limb_index[index] = static_cast<std::uint32_t>(limbs.size());
        limbs.push_back(segments[index]);
        limbs.back().parent = limb_index[segments[index].parent];
    }
    std::vector<Vec3> shifts;
    std::vector<double> spare_bend; // some limbs can never have room, and must not be pushed without end
    for (const Segment& limb : limbs) {
        shifts.push_back(-limb.end);
        spare_bend.push_back(most_bend * glm::distance(limb.end, limbs[limb.parent].end) + limb.radius / 2);
    }
    for (int round = 0; round < most_limb_rounds; ++round) {
        std::vector<Vec3> bends = find_bends(limbs, tolerance);
        if (bends.empty()) break;
        for (std::size_t index = 0; index < limbs.size(); ++index) {
            const double bend = glm::length(bends[index]);
            if (bend > spare_bend[index]) bends[index] *= spare_bend[index] / bend;
            spare_bend[index] -= std::min(bend, spare_bend[index]);
        }
        apply_bends(limbs, std::move(bends));
    }
    for (std::size_t index = 0; index < limbs.size(); ++index) shifts[index] += limbs[index].end;
    for (std::size_t index = 1; index < segments.size(); ++index)
        move_joint(segments[index], segments[index].end, shifts[limb_index[index]]);
}

/// Twigs move only the joints next to a contact, and die where that is not enough.
class TwigClearing {
public:
    TwigClearing(std::span<Segment> segments, std::span<const std::uint8_t> is_twig, double tolerance)
        : segments_(segments), is_twig_(is_twig), contacts_(segments, tolerance, twig_spread),
          last_move_(segments.size()) {}

    void run() {
        std::vector<IndexPair> pairs = contacts_.pairs_within_reach(leeway, is_twig_);
        std::erase_if(pairs, [&](IndexPair pair) {
            return is_twig_[pair.first] == 0 && is_twig_[pair.second] == 0 && !is_jammed_root(pair);
        });
        for (std::uint8_t round = 0; round < twig_rounds; ++round) {
            for (const auto [a, b] : pairs) {
                const Contact contact = contact_in(round, a, b);
                if (contact.lack <= 0) continue;
                const Vec3 push = unit_or(contact.apart, upward) * (overshoot * contact.lack);
                const double share = is_twig_[a] != 0 && is_twig_[b] != 0 ? 0.5 : 1;
                shift(a, contact.shares.x, -push * share, round);
                shift(b, contact.shares.y, push * share, round);
            }
        }
        std::erase_if(pairs,
                      [&](IndexPair pair) { return contact_in(twig_rounds, pair.first, pair.second).lack <= 0; });
        for (const auto [a, b] : pairs) {
            const bool loses_a =
                is_twig_[a] != is_twig_[b] ? is_twig_[a] != 0 : segments_[a].radius < segments_[b].radius;
            if (segments_[a].radius > 0 && segments_[b].radius > 0) segments_[loses_a ? a : b].radius = 0;
        }
        for (Segment& segment : segments_)
            if (segments_[segment.parent].radius == 0) segment.radius = 0;
    }

private:
    /// Roots are crowded at the stock and in a pot, and little is lost with one: so any may die, but for the foot of a
    /// main root.
    [[nodiscard]] bool is_jammed_root(IndexPair pair) const {
        const std::uint32_t thinner =
            segments_[pair.first].radius < segments_[pair.second].radius ? pair.first : pair.second;
        const bool is_main_root = segments_[thinner].order <= 1 &&
                                  glm::length(segments_[thinner].end) < root_foot_radii * segments_[0].radius;
        return segments_[thinner].is_root && segments_[thinner].order > 0 && !is_main_root &&
               contacts_.between(pair.first, pair.second).lack > jammed_lack * contacts_.room_of(thinner);
    }

    /// Wood that was not pushed in the round before has room.
    [[nodiscard]] Contact contact_in(std::uint8_t round, std::uint32_t a, std::uint32_t b) const {
        const std::uint8_t last =
            std::max({last_move_[a], last_move_[b], last_move_[segments_[a].parent], last_move_[segments_[b].parent]});
        return last >= round ? contacts_.between(a, b) : Contact{};
    }

    /// Moves the point at `share` of a segment by `push`, as far as its joints may go.
    void shift(std::uint32_t index, double share, const Vec3& push, std::uint8_t round) {
        const auto nudge = [&](std::uint32_t joint, double weight) {
            last_move_[joint] = round + 1;
            if (is_twig_[joint] == 0) return;
            const Vec3 home = contacts_.home_of(joint);
            const Vec3 offset =
                segments_[joint].end - home + push * (weight / (share * share + (1 - share) * (1 - share)));
            const double most = leeway * contacts_.room_of(joint);
            move_joint(segments_[joint], home, offset * (most / std::max(most, glm::length(offset))));
        };
        nudge(index, share);
        if (contacts_.is_main(index)) nudge(segments_[index].parent, 1 - share);
    }

    std::span<Segment> segments_;
    std::span<const std::uint8_t> is_twig_;
    Contacts contacts_;
    std::vector<std::uint8_t> last_move_; ///< For each joint, the round after it last moved.
};

} // namespace

void keep_clear(std::span<Segment> segments, double tolerance) {
    if (segments.size() < 3) return;
    std::vector<std::uint32_t> load(segments.size(), 1);
    std::vector<std::uint8_t> is_twig(segments.size());
    for (std::size_t index = segments.size(); index-- > 1;) {
        const Segment& segment = segments[index];
        load[segment.parent] += load[index];
        is_twig[index] = static_cast<std::uint8_t>(segment.order > 0 && load[index] <= largest_twig);
    }
    part_limbs(segments, is_twig, tolerance);
    TwigClearing(segments, is_twig, tolerance).run();
}

} // namespace diorama::plant
