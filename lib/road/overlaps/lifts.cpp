#include "road/overlaps/lifts.hpp"

#include <algorithm>
#include <limits>

namespace diorama::road {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Once it is known which deck is the upper at each passing, all demands have the form "this lift is at least that one
/// plus a constant", and pushing lifts up until they hold gives the least solution. The choices are searched depth
/// first, the cheaper first, and a branch is left once it costs as much as the best solution so far.
class LiftSearch {
public:
    LiftSearch(const std::vector<Deck>& decks, const std::vector<Passing>& passings)
        : decks_(decks), passings_(passings), demands_(decks.size()), lifts_(decks.size()) {
        for (std::size_t deck = 0; deck < decks.size(); ++deck) {
            const std::size_t next = (deck + 1) % decks.size();
            demands_[deck].push_back({next, -decks[deck].most_fall});
            demands_[next].push_back({deck, -decks[deck].most_rise});
        }
    }

    Lifts run() && {
        search(0, 0);
        if (best_cost_ == infinity) return {.stuck = deepest_};
        return {.heights = std::move(best_)};
    }

private:
    /// `deck` is lifted at least `margin` more than the deck that holds the demand.
    struct Demand {
        std::size_t deck;
        double margin;
    };
    struct Change {
        std::size_t deck;
        double old_lift;
    };

    static constexpr std::size_t most_effort = 20'000'000; // demands looked at: a fraction of a second
    static constexpr double negligible = 1e-9;

    void search(std::size_t index, double cost) {
        if (index == passings_.size()) {
            best_ = lifts_;
            best_cost_ = cost;
            effort_ += lifts_.size();
            return;
        }
        deepest_ = std::max(deepest_, index);
        const Passing& passing = passings_[index];
        const std::size_t mark = changes_.size();
        std::array<double, 2> costs{};
        for (const std::size_t upper : {0U, 1U}) {
            costs[upper] = cost + choose(passing, upper);
            take_back(passing, upper, mark);
        }
        const std::size_t cheaper = costs[0] < costs[1] - negligible ? 0 : 1;
        for (const std::size_t upper : {cheaper, 1 - cheaper}) {
            if (!(costs[upper] < best_cost_ - negligible) || effort_ > most_effort) return;
            choose(passing, upper);
            search(index + 1, costs[upper]);
            take_back(passing, upper, mark);
        }
    }

    /// Puts one deck over the other. Returns the growth of the sum of squared lifts: infinite if it cannot be done.
    double choose(const Passing& passing, std::size_t upper) {
        const std::size_t lower_deck = passing.decks[1 - upper];
        demands_[lower_deck].push_back({passing.decks[upper], passing.shortfall[upper]});
        double cost = 0;
        queue_.assign(1, lower_deck);
        for (std::size_t i = 0; i < queue_.size(); ++i) {
            const std::size_t holder = queue_[i];
            for (const auto& [deck, margin] : demands_[holder]) {
                ++effort_;
                const double lift = lifts_[holder] + margin;
                if (lift <= lifts_[deck] + negligible) continue;
                // If the lower deck is dragged up too, the two would chase each other for ever.
                if (decks_[deck].pinned || deck == lower_deck) return infinity;
                cost += lift * lift - lifts_[deck] * lifts_[deck];
                changes_.push_back({deck, lifts_[deck]});
                lifts_[deck] = lift;
                queue_.push_back(deck);
            }
        }
        return cost;
    }

    void take_back(const Passing& passing, std::size_t upper, std::size_t mark) {
        demands_[passing.decks[1 - upper]].pop_back();
        for (; changes_.size() > mark; changes_.pop_back()) lifts_[changes_.back().deck] = changes_.back().old_lift;
    }

    const std::vector<Deck>& decks_;
    const std::vector<Passing>& passings_;
    std::vector<std::vector<Demand>> demands_;
    std::vector<double> lifts_;
    std::vector<Change> changes_;
    std::vector<std::size_t> queue_;
    std::vector<double> best_;
    double best_cost_ = infinity;
    std::size_t deepest_ = 0;
    std::size_t effort_ = 0;
};

} // namespace

Lifts choose_lifts(const std::vector<Deck>& decks, const std::vector<Passing>& passings) {
    return LiftSearch(decks, passings).run();
}

} // namespace diorama::road
