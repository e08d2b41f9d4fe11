// seeds: data/species/*.json
#include "fuzz/fuzz.hpp"
#include "plant/garden/garden.hpp"
#include "plant/mesh/model.hpp"
#include "plant/skeleton/from_plant.hpp"
#include "plant/species/species_file.hpp"

void diorama::testing::fuzz(Document document) {
    plant::Garden garden{.species = plant::read_species(decode_text(std::move(document)))};
    garden.species.years = 2;
    static_cast<void>(
        plant::build_model(plant::skeleton_of(plant::grow(garden), garden.species, {.leaves = true}), 500));
}
