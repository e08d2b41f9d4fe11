#include "envsim/search/crossings.hpp"

#include <tuple>

namespace diorama::envsim {

std::vector<Contact> find_contacts(const BoundaryIndex& boundaries, const Poses& poses) {
    constexpr std::size_t most_candidates = 24;
    std::vector<Contact> contacts;
    std::vector<std::uint32_t> candidates;
    const auto start_of = [&](std::size_t row) { return boundaries.resting(poses.leg_start(row)); };
    const auto end_of = [&](std::size_t row) { return boundaries.resting(poses.list[row].position); };
    for_each_run(poses.list, [&](const Run& run) {
        Box3 swept = swept_by(run, poses);
        swept.high = boundaries.resting(swept.high);
        const Vec3 start = start_of(run.begin);
        const bool gathered =
            run.single() ? boundaries.tree().gather({start, start}, end_of(run.begin) - start, SIZE_MAX, candidates)
                         : boundaries.tree().gather(swept, Vec3(0), most_candidates, candidates);
        if (!gathered) return false;
        for (const std::uint32_t index : candidates) {
            const Face& face = boundaries.face(index);
            for (std::size_t row = run.begin; row < run.end; ++row) {
                const Vec3 from = start_of(row);
                const Vec3 to = end_of(row);
                if (face.side_of(from) == face.side_of(to)) continue;
                const std::optional<double> fraction = face.meeting(from, to);
                if (!fraction) continue;
                const Vec3 point = point_on_leg(from, to, *fraction);
                const bool is_shallow = point.z - std::min(from.z, to.z) <= boundaries.ground_tolerance_m();
                contacts.push_back({row, face.boundary, face.side_of(from), face.side_of(to), point, *fraction,
                                    face.is_level() && is_shallow});
            }
        }
        return true;
    });
    std::ranges::sort(contacts, {}, [](const Contact& contact) {
        return std::tuple(contact.row, contact.fraction, contact.boundary, contact.side_before, contact.is_touchdown);
    });
    // A leg through the edge between two faces of one boundary crosses it once.
    const auto is_same = [](const Contact& a, const Contact& b) {
        return a.row == b.row && a.boundary == b.boundary && glm::distance(a.point, b.point) < search_margin_m;
    };
    contacts.erase(std::unique(contacts.begin(), contacts.end(), is_same), contacts.end());
    return contacts;
}

void CrossingCounter::count(std::vector<Contact>& contacts, Table& table) {
    std::vector<Contact> crossings;
    for (Contact contact : contacts) {
        if (const auto arrival = arrival_sides_.extract(contact.boundary); arrival && contact.side_before == 0)
            contact.side_before = arrival.mapped();
        if (contact.side_after == 0) arrival_sides_[contact.boundary] = contact.side_before;
        if (contact.side_before * contact.side_after < 0) crossings.push_back(contact);
    }
    const std::span<double> crossed = table.fill(slot::crossed);
    const std::span<const double> x = table[slot::x];
    for (std::size_t row = 0; row < table.rows(); ++row) crossed[row] = std::isnan(x[row]) ? missing : 0;
    for (const Contact& crossing : crossings) ++crossed[crossing.row];
    contacts = std::move(crossings);
}

} // namespace diorama::envsim
