#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// What the head of a PLY file says of the data below it (Turk, "The PLY Polygon File Format", 1994).
struct PlyHeader {
    enum class Encoding { text, little_endian, big_endian };
    enum class Type { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

    struct Property {
        std::string name; ///< In lower case, as an element's is.
        Type type = Type::float32;
        std::optional<Type> count_type; ///< Of a list.
    };

    struct Element {
        std::string name;
        std::size_t count = 0;
        std::vector<Property> properties;
        std::size_t line = 0;
    };

    Encoding encoding = Encoding::text;
    std::vector<Element> elements;
    std::string texture_file; ///< From `comment TextureFile NAME`, as MeshLab and scanners write it.
    std::size_t data_offset = 0;
    std::size_t data_line = 0;
};

/// Lines that it does not know are comments, as some exporters assume. Throws Error with the line.
[[nodiscard]] PlyHeader read_ply_header(std::string_view bytes);

} // namespace diorama
