#include "formats/obj_writer.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/text_buffer.hpp"

#include <cstring>
#include <limits>
#include <utility>

namespace diorama {
namespace {

using Counts = ObjWriter::Counts;

/// Enough for any line of numbers.
constexpr std::size_t line_room = 4 * number_room;

template <class Vec>
void put_vector(TextBuffer& text, std::string_view keyword, const Vec& vector, int decimals) {
    char* out = text.room(line_room);
    out = std::copy(keyword.begin(), keyword.end(), out);
    for (int axis = 0; axis < Vec::length(); ++axis) {
        *out++ = ' ';
        out = write_fixed(out, vector[axis], decimals);
    }
    *out++ = '\n';
    text.advance_to(out);
}

/// A blank would start a second group, `#` a comment, and a backslash would join the next line to this one.
void put_name(TextBuffer& text, std::string_view name) {
    std::string word = printable(name);
    std::ranges::replace_if(
        word, [](char letter) { return letter == ' ' || letter == '#' || letter == '\\'; }, '_');
    text.put("g ").put(word).put("\nusemtl ").put(word).put('\n');
}

/// Writes the ` v/vt/vn` of a face's corner. About six nearby faces share each corner, so recent texts are kept.
class CornerTexts {
public:
    CornerTexts(const MeshStream& mesh, const Counts& before)
        : before_(before), has_uvs_(mesh.has_uvs), has_normals_(mesh.has_normals) {}

    char* write(char* out, std::uint32_t position, std::uint32_t uv, std::uint32_t normal) {
        Entry& entry = entries_[position % entries_.size()];
        if (entry.position == position && entry.uv == uv && entry.normal == normal) {
            std::array<char, longest_text> copy; // the two may overlap
            std::memcpy(copy.data(), entry.text, longest_text);
            std::memcpy(out, copy.data(), longest_text);
            return out + entry.length;
        }
        char* const end = spell(out, position, uv, normal);
        entry = {position, uv, normal, static_cast<std::uint32_t>(end - out), out};
        return end;
    }

    /// Three indices of ten digits and their marks, rounded up to what is quick to copy.
    static constexpr std::size_t longest_text = 48;

private:
    struct Entry {
        std::uint32_t position = std::numeric_limits<std::uint32_t>::max();
        std::uint32_t uv = 0;
        std::uint32_t normal = 0;
        std::uint32_t length = 0;
        const char* text = nullptr;
    };

    char* spell(char* out, std::uint32_t position, std::uint32_t uv, std::uint32_t normal) const {
        *out++ = ' ';
        out = write_integer(out, before_.positions + position + 1);
        if (has_uvs_ || has_normals_) *out++ = '/';
        if (has_uvs_) out = write_integer(out, before_.uvs + uv + 1);
        if (!has_normals_) return out;
        *out++ = '/';
        return write_integer(out, before_.normals + normal + 1);
    }

    Counts before_;
    bool has_uvs_;
    bool has_normals_;
    std::array<Entry, 256> entries_;
};

void put_faces(TextBuffer& text, const Mesh& piece, CornerTexts corners) {
    const auto& uvs = piece.uv_triangles.empty() ? piece.triangles : piece.uv_triangles;
    const auto& normals = piece.normal_triangles.empty() ? piece.triangles : piece.normal_triangles;
    // All the room at once, since `corners` points into the text.
    char* out = text.room(piece.triangles.size() * 3 * CornerTexts::longest_text + line_room);
    for (std::size_t i = 0; i < piece.triangles.size(); ++i) {
        *out++ = 'f';
        for (std::size_t corner = 0; corner < 3; ++corner)
            out = corners.write(out, piece.triangles[i][corner], uvs[i][corner], normals[i][corner]);
        *out++ = '\n';
    }
    text.advance_to(out);
}

void put_vertices(TextBuffer& text, const Mesh& piece, const ObjOptions& options) {
    constexpr std::size_t usual_line = 40;
    static_cast<void>(text.room((piece.positions.size() + piece.uvs.size() + piece.normals.size()) * usual_line));
    for (const Vec3& position : piece.positions)
        put_vector(text, "v", world_to_file(position, options.up), options.position_decimals);
    for (const Vec2& uv : piece.uvs) put_vector(text, "vt", uv, options.uv_decimals);
    for (const Vec3& normal : piece.normals)
        put_vector(text, "vn", world_to_file(normal, options.up), options.normal_decimals);
}

struct PieceText {
    TextBuffer text;
    Counts counts;
};

} // namespace

ObjWriter::ObjWriter(Sink sink, const ObjOptions& options) : sink_(std::move(sink)), options_(options) {}

void ObjWriter::write(const MeshStream& mesh) {
    const Counts before = written_;
    const auto spell_piece = [&](std::size_t index) {
        const Mesh piece = mesh.piece(index);
        TextBuffer text;
        put_vertices(text, piece, options_);
        if (!piece.name.empty()) put_name(text, piece.name);
        put_faces(text, piece, CornerTexts(mesh, before));
        for (const auto& [from, to] : piece.lines)
            text.put("l ").integer(before.positions + from + 1).put(' ').integer(before.positions + to + 1).put('\n');
        return PieceText{std::move(text),
                         {std::ssize(piece.positions), std::ssize(piece.uvs), std::ssize(piece.normals)}};
    };
    ordered_map(mesh.piece_count, spell_piece, [&](const PieceText& piece) {
        sink_(piece.text.view());
        written_.positions += piece.counts.positions;
        written_.uvs += piece.counts.uvs;
        written_.normals += piece.counts.normals;
    });
}

} // namespace diorama
