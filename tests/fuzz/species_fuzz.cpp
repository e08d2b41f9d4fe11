// seeds: data/species/*.json
#include "fuzz/fuzz.hpp"
#include "plant/garden.hpp"
#include "plant/harvest.hpp"
#include "plant/model.hpp"
#include "plant/species_file.hpp"

void diorama::testing::fuzz(Document document) {
    plant::Garden garden{.species = plant::read_species(decode_text(std::move(document)))};
    garden.species.years = 2;
    static_cast<void>(
        plant::build_model(plant::harvest(plant::cultivate(garden), garden.species, {.leaves = true}), 500));
}
