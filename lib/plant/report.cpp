#include "plant/report.hpp"

#include <algorithm>

namespace diorama::plant {
namespace {

/// Where foresters measure a trunk; on a small plant, a third of the way up.
constexpr double breast_height_m = 1.3;

double trunk_radius(const Skeleton& skeleton) {
    const double level = std::min(breast_height_m, height_of(skeleton) / 3);
    double radius = 0;
    for (const Segment& segment : skeleton.segments)
        if (segment.end.z >= level && skeleton.segments[segment.parent].end.z <= level)
            radius = std::max(radius, segment.radius);
    return radius;
}

Json account_json(const Account& account) {
    Json json = Json::object();
    json.set("seed", account.seed).set("absorbed", account.absorbed);
    json.set("built", account.built).set("respired", account.respired).set("stored", account.stored);
    json.set("shed", account.shed).set("leached", account.leached);
    return json;
}

} // namespace

void report_size(Json& report, const Skeleton& skeleton) {
    double crown_radius = 0;
    double root_depth = 0;
    for (const Segment& segment : skeleton.segments) {
        if (segment.is_root)
            root_depth = std::max(root_depth, -segment.end.z);
        else
            crown_radius = std::max(crown_radius, glm::length(Vec2(segment.end)));
    }
    report.set("segments", skeleton.segments.size() - 1)
        .set("root_segments", std::ranges::count(skeleton.segments, true, &Segment::is_root))
        .set("leaves", skeleton.leaves.size())
        .set("height", height_of(skeleton))
        .set("trunk_radius", trunk_radius(skeleton))
        .set("crown_radius", crown_radius)
        .set("root_depth", root_depth);
}

Json ledger_json(const Ledger& ledger) {
    Json json = Json::object();
    json.set("nitrogen", account_json(ledger.nitrogen))
        .set("phosphorus", account_json(ledger.phosphorus))
        .set("potassium", account_json(ledger.potassium));
    return json;
}

Json faults_json(const Skeleton& skeleton, std::span<const Fault> faults) {
    Json list = Json::array();
    for (const Fault& fault : faults) {
        const Segment& first = skeleton.segments[fault.segment];
        Json entry = Json::object();
        entry.set("kind", fault_names[static_cast<std::size_t>(fault.kind)]).set("id", first.id);
        entry.set("at", skeleton.segments[first.parent].end).set("length", fault.length);
        list.push(std::move(entry));
    }
    return list;
}

} // namespace diorama::plant
