#pragma once

#include "extract/answer.hpp"
#include "extract/input/drawing.hpp"
#include "extract/trace/trace.hpp"

namespace diorama::extract {

/// A traced road, and what the verifier made of it.
struct Road : Rival {
    Trace trace;
};

/// Proposes readings, traces and verifies each, and decides among them. It stops at one that leaves no doubt.
/// Throws Error if `options.reading` names none that the picture has.
[[nodiscard]] Decision<Road> trace_roads(const Drawing& drawing, const ReadOptions& options);

} // namespace diorama::extract
