// seeds: data/schedules/*.json
#include "fuzz/fuzz.hpp"
#include "plant/garden/garden.hpp"
#include "plant/species/species_file.hpp"

void diorama::testing::fuzz(Document document) {
    static const plant::Species sapling = plant::read_species({.bytes = R"({"years": 9, "soil": {"supply": 20}})"});
    const auto schedule = std::make_shared<plant::Schedule>(plant::read_schedule(decode_text(std::move(document))));
    static_cast<void>(plant::grow(std::vector<plant::Planting>{{.species = sapling, .schedule = schedule}}));
}
