// seeds: tests/envsim/samples/*.bag tests/envsim/samples/*.mcap tests/envsim/samples/*.zstd

#include "fuzz/flight.hpp"
#include "fuzz/fuzz.hpp"

void diorama::testing::fuzz(Document document) {
    fly_past_wall(std::move(document));
}
