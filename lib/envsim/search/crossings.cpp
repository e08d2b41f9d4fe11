#include "envsim/search/crossings.hpp"

#include <tuple>

namespace diorama::envsim {

std::vector<Contact> find_contacts(const BoundaryIndex& boundaries, const Poses& poses) {
    constexpr std::size_t most_candidates = 24;
    std::vector<Contact> contacts;
    std::vector<std::uint32_t> candidates;
    const auto start_of = [&](std::size_t row) {
        return std::isnan(poses.motion[row].from.x) ? poses.list[row].position : poses.motion[row].from;
    };
    for_each_run(poses.list, [&](const Run& run) {
        Box3 swept = run.box;
        for (std::size_t row = run.begin; row < run.end; ++row) swept.add(start_of(row));
        const bool gathered = run.single()
                                  ? boundaries.gather(run.box, start_of(run.begin) - run.box.low, SIZE_MAX, candidates)
                                  : boundaries.gather(swept, Vec3(0), most_candidates, candidates);
        if (!gathered) return false;
        for (const std::uint32_t boundary : candidates) {
            const Rectangle& shape = boundaries.shape(boundary);
            for (std::size_t row = run.begin; row < run.end; ++row) {
                const Vec3 from = start_of(row);
                const Vec3& to = poses.list[row].position;
                if (shape.side_of(from) == shape.side_of(to)) continue;
                if (const std::optional<Vec3> point = shape.meeting_point(from, to))
                    contacts.push_back({row, boundary, shape.side_of(from), shape.side_of(to), *point});
            }
        }
        return true;
    });
    std::ranges::sort(contacts, {}, [&](const Contact& contact) {
        return std::tuple(contact.row, length_squared(contact.point - start_of(contact.row)), contact.boundary);
    });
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
