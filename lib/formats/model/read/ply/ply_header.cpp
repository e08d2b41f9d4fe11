#include "formats/model/read/ply/ply_header.hpp"

#include "formats/model/read/model_text.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

using Type = PlyHeader::Type;

/// In the order of `Type`.
constexpr std::array<std::array<std::string_view, 2>, 10> type_names{{{"char", "int8"},
                                                                      {"uchar", "uint8"},
                                                                      {"short", "int16"},
                                                                      {"ushort", "uint16"},
                                                                      {"int", "int32"},
                                                                      {"uint", "uint32"},
                                                                      {"long", "int64"},
                                                                      {"ulong", "uint64"},
                                                                      {"float", "float32"},
                                                                      {"double", "float64"}}};

Type type_named(std::string_view word) {
    for (std::size_t type = 0; type < type_names.size(); ++type)
        if (word == type_names[type][0] || word == type_names[type][1]) return static_cast<Type>(type);
    throw Error(in_quotes(word) + " is not a type of PLY");
}

PlyHeader::Encoding encoding_named(std::string_view word) {
    if (word == "ascii") return PlyHeader::Encoding::text;
    if (word == "binary_little_endian") return PlyHeader::Encoding::little_endian;
    if (word == "binary_big_endian") return PlyHeader::Encoding::big_endian;
    throw Error(in_quotes(word) + " is not a format of PLY");
}

PlyHeader::Property read_property(Words& words) {
    PlyHeader::Property property;
    std::string_view word = words.word();
    if (word == "list") {
        property.count_type = type_named(words.word());
        word = words.word();
    }
    property.type = type_named(word);
    property.name = words.word();
    return property;
}

/// False for the header's last line.
bool read_statement(Words words, PlyHeader& header) {
    const std::string_view keyword = words.word();
    if (keyword == "format") {
        header.encoding = encoding_named(words.word());
    } else if (keyword == "element") {
        const std::string_view name = words.word();
        const std::string_view count_word = words.word();
        const auto count = parse_number<std::size_t>(count_word);
        if (!count) throw Error(in_quotes(count_word) + " is not a count of elements");
        header.elements.push_back({.name = std::string(name), .count = *count, .line = words.line()});
    } else if (keyword == "property") {
        if (header.elements.empty()) throw Error("this property belongs to no element");
        header.elements.back().properties.push_back(read_property(words));
    }
    return keyword != "end_header";
}

} // namespace

PlyHeader read_ply_header(std::string_view bytes) {
    // Binary data may begin with a line feed, which is not part of a line end where lines end in CR alone.
    const bool has_line_feeds = bytes.substr(0, bytes.find("end_header")).find('\n') != std::string_view::npos;
    PlyHeader header;
    for (std::size_t line = 1, at = 0; at < bytes.size(); ++line) {
        const std::size_t end = std::min(bytes.find_first_of("\r\n", at), bytes.size());
        const std::string text = lower_case(bytes.substr(at, end - at));
        constexpr std::string_view texture_comment = "comment texturefile ";
        if (text.starts_with(texture_comment))
            header.texture_file = trim(bytes.substr(at, end - at).substr(texture_comment.size()));
        const bool is_pair = bytes.substr(end).starts_with("\r\n") && has_line_feeds;
        at = std::min(end + (is_pair ? 2 : 1), bytes.size());
        try {
            if (read_statement(Words(text, line), header)) continue;
        } catch (const Error& error) {
            throw error.at({.line = line});
        }
        header.data_offset = at;
        header.data_line = line + 1;
        return header;
    }
    throw Error("the PLY header has no end_header line", "the file may have been cut short");
}

} // namespace diorama
