#include "plant/skeleton/skeleton.hpp"

#include "geometry/box.hpp"

#include <algorithm>

namespace diorama::plant {

double height_of(const Skeleton& skeleton) {
    double height = 0;
    for (const Segment& segment : skeleton.segments) height = std::max(height, segment.end.z);
    return height;
}

double extent_of(const Skeleton& skeleton) {
    Box3 bounds;
    for (const Segment& segment : skeleton.segments)
        if (!segment.is_root) bounds.add(segment.end);
    return std::max({bounds.size().x, bounds.size().y, bounds.size().z});
}

} // namespace diorama::plant
