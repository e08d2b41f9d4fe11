// For each pose on stdin, the distance to the nearest triangle of an OBJ file, by Embree's point queries.
#include <embree3/rtcore.h>
#include <glm/glm.hpp>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

namespace {

struct Model {
    std::vector<glm::vec3> vertices;
    std::vector<std::array<unsigned, 3>> triangles;
};

Model load(const char* path) {
    tinyobj::ObjReader reader;
    reader.ParseFromFile(path);
    Model model;
    const std::vector<float>& numbers = reader.GetAttrib().vertices;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        model.vertices.emplace_back(numbers[i], -numbers[i + 2], numbers[i + 1]);
    model.vertices.reserve(model.vertices.size() + 1); // Embree may read past the last
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (std::size_t i = 0; i < shape.mesh.indices.size(); ++i) {
            if (i % 3 == 0) model.triangles.emplace_back();
            model.triangles.back()[i % 3] = static_cast<unsigned>(shape.mesh.indices[i].vertex_index);
        }
    }
    return model;
}

bool visit_triangle(RTCPointQueryFunctionArguments* call) {
    const Model& model = *static_cast<const Model*>(call->userPtr);
    const auto corner = [&](unsigned i) { return model.vertices[model.triangles[call->primID][i % 3]]; };
    const glm::vec3 point(call->query->x, call->query->y, call->query->z);
    const glm::vec3 normal = glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    float distance = std::abs(glm::dot(point - corner(0), normal));
    if (distance >= call->query->radius) return false;
    float to_edges = INFINITY;
    for (unsigned i = 0; i < 3; ++i) {
        const glm::vec3 edge = corner(i + 1) - corner(i);
        const glm::vec3 offset = point - corner(i);
        if (glm::dot(glm::cross(edge, offset), normal) >= 0) continue;
        const float share = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
        distance = to_edges = std::min(to_edges, glm::length(offset - share * edge));
    }
    if (distance >= call->query->radius) return false;
    call->query->radius = distance;
    return true;
}

} // namespace

int main(int /*argc*/, char** argv) {
    Model model = load(argv[1]);
    RTCDevice device = rtcNewDevice(nullptr);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, model.vertices.data(), 0,
                               sizeof(glm::vec3), model.vertices.size());
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, model.triangles.data(), 0,
                               sizeof model.triangles[0], model.triangles.size());
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, geometry);
    rtcCommitScene(scene);

    std::ios::sync_with_stdio(false);
    std::string row;
    for (std::getline(std::cin, row); std::getline(std::cin, row);) {
        RTCPointQuery query{.radius = INFINITY};
        const std::size_t time_end = row.find(',');
        const char* cell = row.data() + time_end;
        for (float* axis : {&query.x, &query.y, &query.z})
            cell = std::from_chars(cell + 1, row.data() + row.size(), *axis).ptr;
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        rtcPointQuery(scene, &query, &context, visit_triangle, &model);
        row.resize(time_end + 32);
        char* const end = std::to_chars(&row[time_end + 1], &row.back(), query.radius).ptr;
        *end = '\n';
        std::fwrite(row.data(), 1, static_cast<std::size_t>(end + 1 - row.data()), stdout);
    }
}
