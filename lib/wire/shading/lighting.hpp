#pragma once

#include "wire/camera/camera.hpp"
#include "wire/model/model.hpp"

namespace diorama::wire {

/// Lights that move with the camera, as a photographer would set them: a strong one above its left shoulder, a weak
/// one to its right, and the sky. No side of a model is black, and the sides of a box all differ.
class Lighting {
public:
    explicit Lighting(const Camera& camera)
        : key_(towards(camera, {-0.42, 0.66, 0.62})), fill_(towards(camera, {0.85, -0.1, 0.5})),
          sky_(towards(camera, {0, 1, 0})) {}

    /// The factor, up to 1, for the sRGB levels of a surface. `side` is 1 where the normal is on the side that is
    /// seen, and else -1.
    [[nodiscard]] float brightness(const PackedNormal& packed, float side) const {
        const glm::vec3 normal = glm::vec3(packed[0], packed[1], packed[2]) * side;
        const float light = 0.2F + 0.09F * glm::dot(normal, sky_) + 0.72F * std::max(glm::dot(normal, key_), 0.0F) +
                            0.16F * std::max(glm::dot(normal, fill_), 0.0F);
        return std::sqrt(std::min(light, 1.0F)); // near enough to the curve of sRGB
    }

private:
    /// From a direction in the camera's axes, at the length that undoes the packing of normals.
    static glm::vec3 towards(const Camera& camera, const Vec3& direction) {
        return camera.axes * glm::normalize(direction) / 127.0;
    }

    glm::vec3 key_;
    glm::vec3 fill_;
    glm::vec3 sky_;
};

} // namespace diorama::wire
