// seeds: data/schedules/*.json
#include "fuzz/fuzz.hpp"
#include "plant/garden/garden.hpp"
#include "plant/species/species_file.hpp"

void diorama::testing::fuzz(Document document) {
    static const plant::Species sapling = plant::read_species({.bytes = R"({"years": 9, "soil": {"supply": 20}})"});
    static_cast<void>(
        plant::grow({.species = sapling, .schedule = plant::read_schedule(decode_text(std::move(document)))}));
}
