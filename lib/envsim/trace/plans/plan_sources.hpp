#pragma once

// Missions and map files, which are read whole.

#include "envsim/trace/pose_source.hpp"
#include "formats/geo/geodata.hpp"

namespace diorama::envsim {

/// QGroundControl's `.plan`.
[[nodiscard]] SourcePointer open_plan(const JsonView& root, const TraceOptions& options);

/// `QGC WPL 110`, as Mission Planner and MAVProxy write it.
[[nodiscard]] SourcePointer open_waypoints(const Document& text, const TraceOptions& options);

/// The tracks of a GPX, TCX, KML or GeoJSON file; or else its routes, its lines, or its points. `options.vehicle`
/// chooses one by its name or number.
[[nodiscard]] SourcePointer open_geodata(const Geodata& geodata, const TraceOptions& options);

struct ListedPose {
    Vec3 position{};
    std::size_t line = 0;
    std::int64_t time_ns = 0; ///< Read only if the facts say that there are times.
};

/// Gives out poses that are already in memory.
[[nodiscard]] SourcePointer source_of(std::vector<ListedPose> poses, TraceFacts facts);

} // namespace diorama::envsim
