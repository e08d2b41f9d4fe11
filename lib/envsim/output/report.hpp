#pragma once

#include "envsim/query.hpp"
#include "formats/json/json_writer.hpp"

namespace diorama::envsim {

/// Adds the facts that docs/envsim-query.md lists. The findings need their summary.
void add_to_report(const Site& site, const TraceReader& trace, const Findings& findings, Json& report);

} // namespace diorama::envsim
