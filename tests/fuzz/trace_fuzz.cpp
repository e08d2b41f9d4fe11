// seeds: data/traces/flight.csv tests/envsim/samples/*.csv tests/envsim/samples/*.gpx
// seeds: tests/envsim/samples/*.plan tests/envsim/samples/*.waypoints

#include "fuzz/flight.hpp"
#include "fuzz/fuzz.hpp"

void diorama::testing::fuzz(Document document) {
    fly_past_wall(std::move(document));
}
