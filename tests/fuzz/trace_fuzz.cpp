// seeds: data/traces/*

#include "envsim/query.hpp"
#include "fuzz/fuzz.hpp"

void diorama::testing::fuzz(Document document) {
    using namespace envsim;
    static const Environment environment(
        Site{.boundaries = {{"wall"}, {Rectangle::turned({1, 2, 3}, {50, 50}, {90, 0, 30})}}});
    TraceReader trace(Input(std::move(document)), {});
    Timeline timeline("fuzz", trace.has_times(), std::nullopt, {});
    const auto ignore = [](auto) {};
    static_cast<void>(
        run_query(environment, trace, timeline, {.summary = true, .track = true}, {ignore, ignore, ignore}));
}
