#include "plant/garden/garden.hpp"

#include "plant/growth/year.hpp"

namespace diorama::plant {
namespace {

/// Time goes with the segments that live through each year. The default tree has 400,000, and 60 million at age 1000.
constexpr Limit work_limit{"segments summed over the years of growth", 200'000'000};

void prune_as_due(Plant& plant, const Garden& garden) {
    for (const Event& event : garden.schedule) {
        try {
            if (event.pruning && event.falls_in(plant.year))
                plant.pruned += prune(plant, garden.species, *event.pruning);
        } catch (const Error& error) {
            throw error.at(event.place);
        }
    }
}

} // namespace

Plant grow(const Garden& garden, const std::function<void(const Plant&)>& each_year) {
    Plant plant = sow(garden.species, garden.seed);
    Nutrients fertilizer = garden.fertilizer;
    double work = 0;
    for (int year = 1; year <= garden.species.years; ++year) {
        for (const Event& event : garden.schedule)
            if (event.fertilizer && event.falls_in(year)) fertilizer = *event.fertilizer;
        grow_one_year(plant, garden.species, fertilizer);
        prune_as_due(plant, garden);
        // The years to come are counted at today's size, so that a vast job is refused early.
        const auto size = static_cast<double>(plant.shoot.nodes.size() + plant.root.nodes.size());
        work += size;
        work_limit.enforce(work + size * (garden.species.years - year), "use fewer years or less fertiliser");
        if (each_year) each_year(plant);
    }
    return plant;
}

} // namespace diorama::plant
