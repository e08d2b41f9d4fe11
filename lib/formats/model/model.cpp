#include "formats/model/model.hpp"

namespace diorama {

void Model::append(const Model& more) {
    const auto index_count = [](const Model& model) {
        return static_cast<double>(model.corners.size() + 2 * model.lines.size() + model.points.size());
    };
    limits::model_vertices.enforce(static_cast<double>(positions.size() + more.positions.size()));
    limits::model_indices.enforce(index_count(*this) + index_count(more));

    const auto corners_before = static_cast<std::uint32_t>(corners.size());
    for (const std::uint32_t end : more.face_ends) face_ends.push_back(corners_before + end);
    positions.insert(positions.end(), more.positions.begin(), more.positions.end());
    corners.insert(corners.end(), more.corners.begin(), more.corners.end());
    lines.insert(lines.end(), more.lines.begin(), more.lines.end());
    points.insert(points.end(), more.points.begin(), more.points.end());
}

} // namespace diorama
