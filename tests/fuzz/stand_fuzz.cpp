// seeds: data/stands/*.csv
#include "fuzz/fuzz.hpp"
#include "plant/garden/stand.hpp"
#include "plant/species/species_file.hpp"

void diorama::testing::fuzz(Document document) {
    static const plant::Species seedling = plant::read_species({.bytes = R"({"years": 2})"});
    plant::StandFile stand = plant::read_stand(decode_text(std::move(document)));
    stand.rows.resize(std::min<std::size_t>(stand.rows.size(), 8));
    for (plant::StandRow& row : stand.rows) row.years = 1 + row.years.value_or(0) % 3;
    static_cast<void>(
        plant::grow(plant::plant_stand(stand, {.species = seedling}, [](const std::string&) { return seedling; })));
}
