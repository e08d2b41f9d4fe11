#pragma once

#include "envsim/query.hpp"

namespace diorama::testing {

/// Answers a trace with a report, a preview's track and a gate, and throws the results away.
inline void fly_through(const envsim::Environment& environment, Document trace,
                        const envsim::TraceOptions& reading = {}) {
    using namespace envsim;
    TraceReader reader(Input(std::move(trace)), reading);
    Timeline timeline("fuzz", reader.facts().has_times, std::nullopt, {});
    const auto ignore = [](auto) {};
    const QueryOptions options{
        .derived = true, .conditions = {parse_condition("clearance<2")}, .summary = true, .track = true};
    static_cast<void>(run_query(environment, reader, timeline, options, {ignore, ignore, ignore, ignore}));
}

/// The same in a scene of one wall. The length of the trace chooses among ways to read it.
inline void fly_past_wall(Document trace) {
    using namespace envsim;
    static const Environment environment([] {
        Site site;
        site.boundaries.add("wall", Face::turned({1, 2, 3}, {50, 50}, {90, 0, 30}));
        return site;
    }());
    const bool wants_globe = trace.bytes.size() % 2 == 0;
    fly_through(environment, std::move(trace), {.frame = Frame::enu, .wants_globe = wants_globe});
}

} // namespace diorama::testing
