#include "plant/garden.hpp"

#include "plant/growth.hpp"

namespace diorama::plant {
namespace {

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

Plant cultivate(const Garden& garden, const std::function<void(const Plant&)>& each_year) {
    Plant plant = sow(garden.species, garden.seed);
    Nutrients fertilizer = garden.fertilizer;
    for (int year = 1; year <= garden.species.years; ++year) {
        for (const Event& event : garden.schedule)
            if (event.fertilizer && event.falls_in(year)) fertilizer = *event.fertilizer;
        grow_one_year(plant, garden.species, fertilizer);
        prune_as_due(plant, garden);
        if (each_year) each_year(plant);
    }
    return plant;
}

} // namespace diorama::plant
