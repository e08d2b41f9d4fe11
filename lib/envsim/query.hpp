#pragma once

#include "envsim/gates/gate.hpp"
#include "envsim/models/gps_error.hpp"
#include "envsim/models/turbulence.hpp"
#include "envsim/output/summary.hpp"
#include "envsim/output/track.hpp"
#include "envsim/trace/timeline.hpp"
#include "envsim/trace/trace.hpp"
#include "formats/file_format.hpp"

namespace diorama::envsim {

struct QueryOptions {
    Format format = Format::csv;
    int decimals = 6;
    std::vector<std::string> columns; ///< Empty for the usual ones.

    bool derived = false;
    AnswerOptions models;
    std::optional<Turbulence> turbulence;
    bool gps_noise = false;
    GpsErrorOptions gps;
    std::uint64_t seed = 1;

    std::vector<Condition> conditions;
    GateOptions gates;
    bool summary = false;
    bool track = false;

    /// Whether anything depends on the way from one pose to the next.
    [[nodiscard]] bool follows_motion() const;
};

/// Where a query's results go while it runs. Calls come one at a time, in the order of the trace.
struct Listener {
    Sink write;
    std::function<void(std::string_view)> warn;
    std::function<void(std::string_view)> note;
    std::function<void(std::size_t poses)> progress;
};

struct Findings {
    std::uint64_t poses = 0;
    bool has_times = false; ///< Otherwise `t` counts rows.
    bool is_on_globe = false;
    std::vector<GateResult> gates;
    std::optional<Summary> summary;
    std::optional<Track> track;
};

/// Answers every pose of the trace, on all cores and in bounded memory, each as soon as it has arrived.
/// Throws Error for a bad row, and where a gate could only pass by accident. Gates that fail are among the findings.
[[nodiscard]] Findings run_query(const Environment& environment, TraceReader& trace, Timeline& timeline,
                                 const QueryOptions& options, const Listener& listener);

} // namespace diorama::envsim
