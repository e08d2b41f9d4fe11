#include "extract/markers/tour.hpp"

#include "base/groups.hpp"
#include "base/parallel.hpp"

namespace diorama::extract {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();
constexpr std::size_t markers_in_a_piece = 512;

/// A link that a marker might take.
struct Link {
    std::size_t to = 0;
    std::size_t back = 0; ///< Its place among the links of the other marker.
    float cost = 0;
    float vote = 0;  ///< How much dearer this marker's side of the tour is with it than without it.
    float heard = 0; ///< The same for the other side.

    [[nodiscard]] float price() const { return cost + heard; }
};

struct Voter {
    std::vector<Link> links;
    std::vector<float> turns; ///< The cost between every two links.
};

Voter voter_at(const TourCost& cost, std::size_t marker) {
    Voter voter;
    for (const std::size_t to : cost.neighbours[marker]) {
        const auto& theirs = cost.neighbours[to];
        voter.links.push_back({to, static_cast<std::size_t>(std::ranges::find(theirs, marker) - theirs.begin()),
                               static_cast<float>(cost.link(marker, to))});
        for (const std::size_t next : cost.neighbours[marker])
            voter.turns.push_back(next == to ? never : static_cast<float>(cost.turn(to, marker, next)));
    }
    return voter;
}

/// For each link, the cost of the cheapest pair that has it and not the link `barred`.
std::vector<float> cheapest_pairs(const Voter& voter, const Link* barred) {
    const std::size_t count = voter.links.size();
    std::vector<float> prices(count);
    std::ranges::transform(voter.links, prices.begin(),
                           [&](const Link& link) { return &link == barred ? never : link.price(); });
    std::vector<float> costs(count, never);
    for (std::size_t other = 0; other < count; ++other)
        for (std::size_t link = 0; link < count; ++link)
            costs[link] = std::min(costs[link], prices[link] + prices[other] + voter.turns[other * count + link]);
    return costs;
}

void vote(Voter& voter) {
    const std::vector<float> with = cheapest_pairs(voter, nullptr);
    const float best = std::ranges::min(with);
    for (std::size_t index = 0; index < with.size(); ++index) {
        Link& link = voter.links[index];
        const float without = with[index] == best ? std::ranges::min(cheapest_pairs(voter, &link)) : best;
        // Meeting the last vote half way keeps neighbours from swinging to and fro.
        link.vote = (link.vote + with[index] - link.price() - without) / 2;
    }
}

/// The most wanted links, as far as they make chains: no forks, and no rings.
Chains chains_of(const std::vector<Voter>& voters) {
    std::vector<std::tuple<float, std::size_t, std::size_t>> ranked;
    for (std::size_t from = 0; from < voters.size(); ++from)
        for (const Link& link : voters[from].links)
            if (from < link.to) ranked.emplace_back(link.price() + link.vote, from, link.to);
    std::ranges::sort(ranked);
    Chains chains(voters.size());
    Groups groups(voters.size());
    for (const auto& [belief, from, to] : ranked) {
        if (chains[from].size() == 2 || chains[to].size() == 2 || groups.leader(from) == groups.leader(to)) continue;
        groups.merge(from, to);
        chains[from].push_back(to);
        chains[to].push_back(from);
    }
    return chains;
}

} // namespace

std::vector<std::size_t> guess_tour(const TourCost& cost) {
    constexpr std::size_t most_turns_weighed = 30'000'000;
    std::vector<Voter> voters(cost.markers.size());
    const auto for_all = [&](const auto& work) {
        parallel_for(voters.size(), markers_in_a_piece, [&](std::size_t begin, std::size_t end) {
            for (std::size_t marker = begin; marker < end; ++marker) work(marker);
        });
    };
    for_all([&](std::size_t marker) { voters[marker] = voter_at(cost, marker); });
    std::size_t turns = 0;
    for (const Voter& voter : voters) turns += voter.turns.size();
    for (auto rounds = std::clamp<std::size_t>(most_turns_weighed / turns, 5, 60); rounds > 0; --rounds) {
        for_all([&](std::size_t marker) { vote(voters[marker]); });
        for (Voter& voter : voters)
            for (Link& link : voter.links) link.heard = voters[link.to].links[link.back].vote;
    }
    return ring_through(cost.markers, chains_of(voters));
}

} // namespace diorama::extract
