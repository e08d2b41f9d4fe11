#include "extract/markers/tour.hpp"

#include <deque>

namespace diorama::extract {
namespace {

/// The places of a tour from `first` to `last`, which is the lower where the piece is walked backwards.
struct Piece {
    std::size_t first = 0;
    std::size_t last = 0;

    [[nodiscard]] Piece reversed() const { return {last, first}; }
    [[nodiscard]] std::size_t second() const { return first < last ? first + 1 : first - 1; }
};

/// Three links cut, each named by the place that it leaves, and the two pieces between them put back another way.
struct Exchange {
    std::array<std::size_t, 3> cuts{};
    std::array<Piece, 2> pieces{};
    double change = std::numeric_limits<double>::infinity();
};

class Tour {
public:
    Tour(const TourCost& cost, std::vector<std::size_t> markers)
        : cost_(cost), markers_(std::move(markers)), places_(markers_.size()),
          tries_left_(std::max<std::size_t>(250'000, 20 * markers_.size())) {
        for (std::size_t place = 0; place < markers_.size(); ++place) places_[markers_[place]] = place;
    }

    [[nodiscard]] const std::vector<std::size_t>& markers() const { return markers_; }
    /// A course needs a few tries for each marker. A scatter of dots would need thousands, and has no right order.
    [[nodiscard]] bool has_given_up() const { return tries_left_ == 0; }
    [[nodiscard]] std::size_t place_of(std::size_t marker) const { return places_[marker]; }
    [[nodiscard]] std::size_t at(std::size_t place) const {
        return markers_[place < markers_.size() ? place : place - markers_.size()];
    }
    [[nodiscard]] std::size_t before(std::size_t place) const { return (place == 0 ? markers_.size() : place) - 1; }

    /// The cheapest exchange that does away with the link `cut`, of those that promise to cost less than `slack` more.
    /// As in Lin and Kernighan's search, each new link leads from a loose end to a neighbour, and cuts a link there.
    [[nodiscard]] Exchange best_exchange(std::size_t cut, double slack) {
        Exchange best;
        for (const std::size_t loose : {at(cut), at(cut + 1)})
            for_each_step(loose, saving(cut) + slack, [&](std::size_t second, std::size_t freed, double budget) {
                if (second == cut) return;
                try_cuts({cut, second, spare_cut(cut, second)}, best);
                for_each_step(freed, budget, [&](std::size_t third, std::size_t, double) {
                    try_cuts({cut, second, third}, best);
                });
            });
        return best;
    }

    /// The least change in cost if the marker at a place trades places with a neighbour, as two beside a crossing can.
    [[nodiscard]] double best_swap(std::size_t place) {
        const auto cost_at = [&](std::size_t each) {
            return saving(before(each)) + cost_.link(at(each), at(each + 1)) + turn_at((each + 1) % markers_.size());
        };
        double best = std::numeric_limits<double>::infinity();
        for (const std::size_t neighbour : cost_.neighbours[at(place)]) {
            const std::size_t other = places_[neighbour];
            if (place == 0 || other < place + 3 || other + 1 == markers_.size()) continue;
            const double present = cost_at(place) + cost_at(other);
            std::swap(markers_[place], markers_[other]);
            best = std::min(best, cost_at(place) + cost_at(other) - present);
            std::swap(markers_[place], markers_[other]);
        }
        return best;
    }

    void apply(const Exchange& exchange) {
        std::vector<std::size_t> moved;
        for (Piece piece : exchange.pieces) {
            for (; piece.first != piece.last; piece.first = piece.second()) moved.push_back(markers_[piece.first]);
            moved.push_back(markers_[piece.last]);
        }
        std::size_t place = exchange.cuts[0];
        for (const std::size_t marker : moved) {
            markers_[++place] = marker;
            places_[marker] = place;
        }
    }

private:
    [[nodiscard]] double turn_at(std::size_t place) const {
        return cost_.turn(at(before(place)), at(place), at(place + 1));
    }

    /// The most that cutting a link can save.
    [[nodiscard]] double saving(std::size_t link) const {
        return cost_.link(at(link), at(link + 1)) + turn_at(link) + turn_at(link + 1);
    }

    /// An exchange of two links is one of three, with the third put back as it was.
    [[nodiscard]] static std::size_t spare_cut(std::size_t a, std::size_t b) { return std::min(a, b) + 1; }

    /// Calls `visit(link cut, marker freed, budget left)` for each new link from `loose` that is within the budget.
    template <class Visit>
    void for_each_step(std::size_t loose, double budget, const Visit& visit) const {
        for (const std::size_t neighbour : cost_.neighbours[loose]) {
            const double left = budget - cost_.link(loose, neighbour);
            const std::size_t place = places_[neighbour];
            const std::size_t behind = at(before(place));
            const std::size_t ahead = at(place + 1);
            if (left + turn_at(place) <= 0 || behind == loose || ahead == loose) continue;
            if (const double rest = left - cost_.turn(loose, neighbour, behind); rest + turn_at(place) > 0)
                visit(place, ahead, rest + saving(place));
            if (const double rest = left - cost_.turn(loose, neighbour, ahead); rest + turn_at(place) > 0)
                visit(before(place), behind, rest + saving(before(place)));
        }
    }

    /// The link into a piece and the turns at its ends.
    [[nodiscard]] double cost_of(std::size_t previous, Piece piece, std::size_t next) const {
        const std::size_t first = at(piece.first);
        if (piece.first == piece.last) return cost_.link(previous, first) + cost_.turn(previous, first, next);
        return cost_.link(previous, first) + cost_.turn(previous, first, at(piece.second())) +
               cost_.turn(at(piece.reversed().second()), at(piece.last), next);
    }

    [[nodiscard]] double cost_of(Piece rest, Piece first, Piece second) const {
        return cost_of(at(rest.last), first, at(second.first)) + cost_of(at(first.last), second, at(rest.first)) +
               cost_of(at(second.last), rest, at(first.first));
    }

    void try_cuts(std::array<std::size_t, 3> cuts, Exchange& best) {
        tries_left_ -= has_given_up() ? 0 : 1;
        const std::pair doomed = std::minmax({at(cuts[0]), at(cuts[0] + 1)});
        std::ranges::sort(cuts);
        if (cuts[0] == cuts[1] || cuts[1] == cuts[2]) return;
        const Piece rest{cuts[2] + 1, cuts[0] + markers_.size()};
        const Piece b{cuts[0] + 1, cuts[1]};
        const Piece c{cuts[1] + 1, cuts[2]};
        const double present = cost_of(rest, b, c);
        const auto restores = [&](Piece from, Piece to) {
            return std::minmax({at(from.last), at(to.first)}) == doomed;
        };
        for (const auto& [first, second] : {std::pair(b.reversed(), c),
                                            {b, c.reversed()},
                                            {b.reversed(), c.reversed()},
                                            {c, b},
                                            {c.reversed(), b},
                                            {c, b.reversed()},
                                            {c.reversed(), b.reversed()}}) {
            if (restores(rest, first) || restores(first, second) || restores(second, rest)) continue;
            if (const double change = cost_of(rest, first, second) - present; change < best.change)
                best = {cuts, {first, second}, change};
        }
    }

    const TourCost& cost_;
    std::vector<std::size_t> markers_;
    std::vector<std::size_t> places_;
    std::size_t tries_left_;
};

/// Looks at the links of every marker once, and again whenever an exchange has touched it.
void improve(Tour& tour, double least_gain, double slack) {
    std::deque<std::size_t> agenda(tour.markers().begin(), tour.markers().end());
    for (; !agenda.empty() && !tour.has_given_up(); agenda.pop_front()) {
        const std::size_t link = tour.place_of(agenda.front());
        const Exchange exchange = tour.best_exchange(link, slack);
        if (exchange.change > -least_gain) continue;
        for (const std::size_t cut : exchange.cuts) agenda.insert(agenda.end(), {tour.at(cut), tour.at(cut + 1)});
        tour.apply(exchange);
    }
}

} // namespace

Order smoothest_order(const Markers& markers, const Bitmap& ink) {
    constexpr double rounding = 1e-6;
    constexpr double close_call = 2; // in spacings
    if (markers.size() < 4) return {nearest_order(markers).markers, std::vector<bool>(markers.size())};
    const TourCost cost(markers, ink);
    Tour tour(cost, guess_tour(cost));
    const double margin = close_call * cost.spacing;
    improve(tour, rounding * cost.spacing, margin / 2);

    Order order{.markers = tour.markers()};
    for (std::size_t link = 0; link < markers.size(); ++link) {
        const double change =
            tour.has_given_up() ? 0 : std::min(tour.best_exchange(link, margin).change, tour.best_swap(link));
        order.doubtful.push_back(change < margin);
        order.lead = std::min(order.lead, change / cost.spacing);
    }
    begin_at_start(order.markers, markers);
    if (order.markers != tour.markers()) std::reverse(order.doubtful.begin(), order.doubtful.end());
    return order;
}

} // namespace diorama::extract
