#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "envsim/trace/plans/plan_sources.hpp"

#include <fmt/format.h>

namespace diorama::envsim {
namespace {

class ListSource : public PoseSource {
public:
    explicit ListSource(std::vector<ListedPose> poses) : poses_(std::move(poses)) {}

    bool read(LineBlock& /*text*/, Poses& poses) override {
        const std::size_t count = std::min(poses_.size() - next_, poses_in_a_stretch);
        for (const ListedPose& listed : std::span(poses_).subspan(next_, count)) {
            poses.list.push_back({.position = listed.position, .line = listed.line});
            Pose& pose = poses.list.back();
            pose.valid = pose.located();
            if (facts.has_times) poses.set_unix_time(pose, listed.time_ns);
        }
        next_ += count;
        return count > 0;
    }

private:
    std::vector<ListedPose> poses_;
    std::size_t next_ = 0;
};

using GeoFeatures = std::vector<const GeoFeature*>;

/// A file often shows one flight in several ways, of which the recording is the best.
GeoFeatures features_of_best_kind(const Geodata& geodata) {
    GeoFeatures features;
    for (const GeoKind kind : {GeoKind::track, GeoKind::route, GeoKind::shape}) {
        for (const GeoFeature& feature : geodata.features)
            if (feature.kind == kind && !feature.lines.empty()) features.push_back(&feature);
        if (!features.empty()) return features;
    }
    for (const GeoFeature& feature : geodata.features)
        if (!feature.points.empty()) features.push_back(&feature);
    if (features.empty()) throw Error("it holds no track, route, line or point");
    return features;
}

const GeoFeature* feature_named(const GeoFeatures& features, const std::string& name) {
    const auto found = std::ranges::find(features, name, &GeoFeature::name);
    if (found != features.end()) return *found;
    const std::size_t number = parse_number<std::size_t>(name).value_or(0);
    if (number == 0 || number > features.size())
        throw Error("it has no track " + in_quotes(name),
                    fmt::format("give --vehicle with a track's name, or a number from 1 to {}", features.size()));
    return features[number - 1];
}

/// Some programs start a new line at each change of flight mode.
bool goes_on(const GeoFeature& before, const GeoFeature& after) {
    if (before.lines.empty()) return true;
    constexpr double near_deg = 3e-4; // about 30 m
    const GeoPoint& end = before.lines.back().back();
    const GeoPoint& start = after.lines.front().front();
    return start.time_ns >= end.time_ns && std::abs(start.place.lon_deg - end.place.lon_deg) < near_deg &&
           std::abs(start.place.lat_deg - end.place.lat_deg) < near_deg;
}

std::vector<const GeoPoint*> points_along(const GeoFeatures& features) {
    std::vector<const GeoPoint*> points;
    for (const GeoFeature* feature : features)
        for (const GeoLine& line : feature->lines.empty() ? std::span(&feature->points, 1) : std::span(feature->lines))
            for (const GeoPoint& point : line) points.push_back(&point);
    return points;
}

TraceFacts facts_of(const GeoFeatures& features, const std::vector<const GeoPoint*>& points, bool has_heights) {
    const auto is_timed = [](const GeoPoint* point) { return point->time_ns.has_value(); };
    const bool above_ground = features.front()->datum == HeightDatum::ground;
    TraceFacts facts{.format = TraceFormat::geodata,
                     .coordinates = above_ground || !has_heights ? Coordinates::degrees_above_home
                                                                 : Coordinates::degrees_above_sea,
                     .has_times = std::ranges::all_of(points, is_timed),
                     .has_validity_flags = true};
    const auto add = [&](Caveat::Kind kind, const std::string& problem, const std::string& remedy = {}) {
        facts.caveats.push_back({kind, Error(problem, remedy)});
    };
    if (!facts.has_times && std::ranges::any_of(points, is_timed))
        add(Caveat::Kind::warning, "some of its points have no time, so t counts the rows");
    if (!has_heights)
        add(Caveat::Kind::warning_or_gate_error, "it has no heights, so z is taken to be 0",
            "export it with altitudes");
    if (above_ground)
        add(Caveat::Kind::gate_warning, "its heights are above the ground, which is taken to be level at z = 0");
    const auto is_break = [](const GeoFeature* before, const GeoFeature* after) {
        return !goes_on(*before, *after) ||
               (before->datum == HeightDatum::ground) != (after->datum == HeightDatum::ground);
    };
    if (std::ranges::adjacent_find(features, is_break) != features.end())
        add(Caveat::Kind::warning_or_gate_error,
            fmt::format("its {} tracks are not one flight, and are joined", features.size()),
            "choose one with --vehicle, by its name or number");
    return facts;
}

} // namespace

SourcePointer source_of(std::vector<ListedPose> poses, TraceFacts facts) {
    SourcePointer source = std::make_unique<ListSource>(std::move(poses));
    source->facts = std::move(facts);
    return source;
}

SourcePointer open_geodata(const Geodata& geodata, const TraceOptions& options) {
    GeoFeatures features = features_of_best_kind(geodata);
    if (!options.vehicle.empty()) features = {feature_named(features, options.vehicle)};
    const std::vector<const GeoPoint*> points = points_along(features);
    const bool has_heights =
        std::ranges::any_of(points, [](const GeoPoint* point) { return point->height_m.value_or(0) != 0; });
    std::vector<ListedPose> poses;
    poses.reserve(points.size());
    for (const GeoPoint* point : points) {
        const Vec3 position(point->place.lon_deg, point->place.lat_deg, point->height_m.value_or(0));
        const bool is_located = is_fix(point->place) && (point->height_m || !has_heights);
        poses.push_back({is_located ? position : Vec3(missing), point->line, point->time_ns.value_or(0)});
    }
    TraceFacts facts = facts_of(features, points, has_heights);
    for (const std::string& warning : geodata.warnings)
        facts.caveats.push_back({Caveat::Kind::warning, Error(warning)});
    return source_of(std::move(poses), std::move(facts));
}

} // namespace diorama::envsim
