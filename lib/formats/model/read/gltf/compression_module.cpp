#include "formats/model/read/gltf/compression_module.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

bool diorama_decode_draco(const char* bytes, std::size_t size, diorama::gltf::DracoMesh* mesh) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes, size);
    draco::Mesh decoded;
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &decoded).ok()) return false;
    for (draco::FaceIndex face(0); face < decoded.num_faces(); ++face)
        for (const draco::PointIndex& corner : decoded.face(face)) mesh->indices.values.push_back(corner.value());
    for (std::int32_t index = 0; index < decoded.num_attributes(); ++index) {
        const draco::PointAttribute& attribute = *decoded.attribute(index);
        diorama::gltf::Table& table = mesh->attributes[attribute.unique_id()];
        table.width = attribute.num_components();
        if (table.width == 0) return false;
        table.values.resize(table.width * decoded.num_points());
        decoded.attribute(index)->set_normalized(false);
        for (draco::PointIndex point(0); point < decoded.num_points(); ++point)
            if (!attribute.ConvertValue(attribute.mapped_index(point), &table.values[point.value() * table.width]))
                return false;
    }
    return true;
}

bool diorama_decode_meshopt(const diorama::gltf::MeshoptView* view, char* out) {
    const auto [bytes, count, stride, mode, filter] = *view;
    const auto* const source = reinterpret_cast<const unsigned char*>(bytes.data());
    // The library asserts what is tested here.
    if (mode != "ATTRIBUTES") {
        if (stride != 2 && stride != 4) return false;
        if (mode == "INDICES") return meshopt_decodeIndexSequence(out, count, stride, source, bytes.size()) == 0;
        return mode == "TRIANGLES" && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(out, count, stride, source, bytes.size()) == 0;
    }
    if (stride == 0 || stride > 256 || stride % 4 != 0) return false;
    if (meshopt_decodeVertexBuffer(out, count, stride, source, bytes.size()) != 0) return false;
    if (filter == "OCTAHEDRAL" && stride <= 8)
        meshopt_decodeFilterOct(out, count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(out, count, stride);
    else
        return filter == "NONE";
    return true;
}
