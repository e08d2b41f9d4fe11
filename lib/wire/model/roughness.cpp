#include "wire/model/roughness.hpp"

#include "base/groups.hpp"

#include <algorithm>

namespace diorama::wire {
namespace {

/// Creases that hang together.
struct Network {
    std::size_t edges = 0;
    std::size_t loose_ends = 0;
    double length = 0;
};

class Networks {
public:
    Networks(std::span<const Crease> creases, std::span<const glm::vec3> positions) {
        Groups groups(positions.size());
        std::vector<std::uint32_t> degrees(positions.size());
        for (const Crease& crease : creases) {
            const auto [from, to] = crease.hinge.edge;
            groups.merge(from, to);
            ++degrees[from];
            ++degrees[to];
        }
        std::vector<std::uint32_t> numbers(positions.size(), UINT32_MAX);
        for (const Crease& crease : creases) {
            const auto [from, to] = crease.hinge.edge;
            std::uint32_t& number = numbers[groups.leader(from)];
            number = std::min(number, static_cast<std::uint32_t>(networks_.size()));
            Network& network = number < networks_.size() ? networks_[number] : networks_.emplace_back();
            ++network.edges;
            network.loose_ends += (degrees[from] == 1 ? 1 : 0) + (degrees[to] == 1 ? 1 : 0);
            network.length += glm::distance(Vec3(positions[from]), Vec3(positions[to]));
            numbers_.push_back(number);
        }
    }

    [[nodiscard]] std::span<const Network> all() const { return networks_; }
    [[nodiscard]] const Network& of(std::size_t crease) const { return networks_[numbers_[crease]]; }

private:
    std::vector<Network> networks_;
    std::vector<std::uint32_t> numbers_; ///< Of each crease's network.
};

/// Moves the creases whose index `is_taken` accepts to `taken`.
template <class IsTaken>
void take_if(std::vector<Crease>& creases, std::vector<Crease>& taken, const IsTaken& is_taken) {
    std::vector<Crease> kept;
    for (std::size_t index = 0; index < creases.size(); ++index)
        (is_taken(index) ? taken : kept).push_back(creases[index]);
    creases = std::move(kept);
}

} // namespace

std::vector<Crease> take_roughness(std::vector<Crease>& creases, std::span<const glm::vec3> positions) {
    constexpr std::size_t fewest_scraps = 20;
    constexpr std::size_t edges_to_a_loose_end = 12;
    constexpr double longest_edge = 0.025; // of the whole model, on average
    if (creases.size() < fewest_scraps) return {};
    const Box3 bounds = bounds_of_positions(positions);
    const auto is_noise = [&](const Network& network) {
        return network.edges <= edges_to_a_loose_end * network.loose_ends &&
               network.length < longest_edge * glm::length(bounds.size()) * static_cast<double>(network.edges);
    };
    const Networks networks(creases, positions);
    const auto scraps = static_cast<std::size_t>(std::ranges::count_if(networks.all(), is_noise));
    if (scraps < fewest_scraps || 2 * scraps < networks.all().size()) return {};

    // A true edge of a scanned thing may have scraps all along it. It is sharper than they are, and stays.
    std::vector<Crease> rough;
    take_if(creases, rough,
            [&](std::size_t index) { return is_noise(networks.of(index)) && !creases[index].is_very_sharp; });
    const Networks rest(creases, positions);
    take_if(creases, rough,
            [&](std::size_t index) { return is_noise(rest.of(index)) && rest.of(index).edges < edges_to_a_loose_end; });
    return rough;
}

} // namespace diorama::wire
