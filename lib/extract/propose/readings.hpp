#pragma once

#include "extract/trace/trace.hpp"

#include <functional>
#include <string>

/// The ways in which a picture may show a road. None knows of another, and none has to be right.
namespace diorama::extract {

struct Reading {
    std::string name;  ///< As `--reading` takes it.
    std::string words; ///< For people, after "a loop": "along the boldest line".
    Surface surface;
    double times_thinner = 1; ///< Than the road, where that is known.
};

/// Makes readings that are cut from the same greys.
using Proposer = std::function<std::vector<Reading>()>;

/// The first is quick, and right for most clean pictures; the second for most photos.
/// `drawing` must outlive them.
[[nodiscard]] std::vector<Proposer> proposers_for(const Drawing& drawing);

/// Those of the first proposer: the ink as a stroke and as the two edges of a road, or the free space of a ROS map.
[[nodiscard]] std::vector<Reading> plain_readings(const Drawing& drawing);

/// Traces the longest few pieces of a reading, for as long as `visit` returns true.
void for_each_trace(const Reading& reading, const Drawing& drawing, Precision precision,
                    const std::function<bool(Trace)>& visit);

/// The pieces of a surface that are long and slender enough to be a road, the longest first. No background is one.
[[nodiscard]] std::vector<Region> long_pieces(const Surface& surface);

/// The width in pixels that a region has if it is a line.
[[nodiscard]] double line_width(const Region& region);

} // namespace diorama::extract
