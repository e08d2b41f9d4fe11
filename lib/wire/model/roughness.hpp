#pragma once

#include "wire/model/features.hpp"

namespace diorama::wire {

struct Crease {
    Hinge hinge;
    bool is_very_sharp = false;
};

/// Takes out of `creases`, and returns, those that are only the roughness of a scan. The creases of a made thing run
/// far, and end in corners. On a scan they lie about in many small scraps, full of loose ends.
[[nodiscard]] std::vector<Crease> take_roughness(std::vector<Crease>& creases, std::span<const glm::vec3> positions);

} // namespace diorama::wire
