#pragma once

#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

/// The two ways in which glTF compresses meshes, through the libraries that define them.
namespace diorama::gltf {

/// Rows of numbers, as an accessor holds them.
struct Table {
    std::size_t width = 1;
    std::vector<double> values;

    [[nodiscard]] std::size_t size() const { return values.size() / width; }
    [[nodiscard]] const double* operator[](std::size_t row) const { return &values[row * width]; }
};

struct DracoMesh {
    Table indices;
    std::map<std::uint32_t, Table> attributes; ///< By their ids. Whole numbers are not yet normalised.
};

struct MeshoptView {
    std::string_view bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string_view mode;
    std::string_view filter;
};

} // namespace diorama::gltf

/// Both give false for data that they cannot decode.
extern "C" {
bool diorama_decode_draco(const char* bytes, std::size_t size, diorama::gltf::DracoMesh* mesh);
/// `out` has room for `count` times `stride` bytes.
bool diorama_decode_meshopt(const diorama::gltf::MeshoptView* view, char* out);
}
