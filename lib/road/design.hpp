#pragma once

#include "road/line/route.hpp"
#include "road/line/sampling.hpp"
#include "road/overlaps/overpass.hpp"
#include "road/recording/recording.hpp"
#include "road/spine/section.hpp"

#include <optional>

namespace diorama::road {

struct DesignOptions {
    RecordingOptions recording;
    RouteOptions route;
    SamplingOptions sampling;
    SectionOptions section;
    std::optional<double> length; ///< Of the centreline before any overpass; chooses `route.scale`.
    double bank_deg = 0;
    OverpassOptions overpass; ///< None while its clearance is zero.
};

/// A road that is ready to be swept.
struct Design {
    Centerline line;
    Section section;
    double scale = 1;
    std::optional<RecordingNotes> recording;
    RouteNotes notes;
    std::optional<RoadCrossing> blocked; ///< Where no overpass fits. The line then has none at all.
};

/// Runs the stages from a course file to a centreline and a cross-section. Throws their errors.
[[nodiscard]] Design design_road(const CourseInput& input, const DesignOptions& options);

} // namespace diorama::road
