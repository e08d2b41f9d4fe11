#include "extract/markers/remains.hpp"

#include "base/error.hpp"
#include "extract/measures.hpp"
#include "extract/verify/stations.hpp"
#include "geometry/polyline.hpp"
#include "vision/threshold.hpp"

namespace diorama::extract {

std::optional<std::string> warning_of_lost_markers(const Drawing& drawing, const Trace& trace) {
    constexpr int least_step = 7;
    constexpr int least_tint = 2;
    constexpr int fewest_specks = 3;
    constexpr std::size_t speck_reach = 4; // stations
    // A photo has specks everywhere.
    if (!drawing.is_lossy || find_tones(*drawing.ink.shade).light_spread > 0) return {};
    // A speck differs from the road before it and behind it, at the same distance from the middle. JPEG has little
    // noise in its tints, so there a small step counts for as much as a large one in lightness.
    const std::vector<Station> stations = stations_along(trace.line, path_length(trace.line.points, trace.line.closed));
    const int reach = std::clamp(static_cast<int>(trace.width / 2 - 2), 0, 8);
    std::vector<double> steps;
    std::vector<double> tints;
    for (std::size_t index = speck_reach; index + speck_reach < stations.size(); ++index) {
        steps.push_back(0);
        tints.push_back(0);
        for (int aside = -reach; aside <= reach; ++aside) {
            const auto color = [&](std::size_t at) { return color_at(drawing.image, stations[at].aside(aside)); };
            const auto [before, here, after] =
                std::array{color(index - speck_reach), color(index), color(index + speck_reach)};
            steps.back() = std::max<double>(steps.back(), std::min(difference(here, before), difference(here, after)));
            tints.back() = std::max<double>(tints.back(), chroma(here) - std::max(chroma(before), chroma(after)));
        }
    }
    const Vec2 least(least_step + 2.5 * median(steps), least_tint + 4 * quantile(tints, 0.75));
    int specks = 0;
    for (std::size_t index = 0; index < steps.size(); ++index)
        if (steps[index] >= least.x || tints[index] >= least.y) ++specks, index += speck_reach;
    if (specks < fewest_specks) return {};
    return describe({}, "the line was traced, but it has specks that may be markers which JPEG has wiped out",
                    "if so, save the drawing as PNG or use a wider brush");
}

} // namespace diorama::extract
