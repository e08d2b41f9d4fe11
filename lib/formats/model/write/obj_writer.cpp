#include "formats/model/write/obj_writer.hpp"

#include "base/parallel.hpp"
#include "base/text/text.hpp"
#include "base/text/text_buffer.hpp"

#include <cstring>
#include <limits>
#include <utility>

namespace diorama {
namespace {

/// How many `v`, `vt` and `vn` lines there are.
struct Counts {
    std::int64_t positions = 0;
    std::int64_t uvs = 0;
    std::int64_t normals = 0;
};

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

void put_part(TextBuffer& text, const Part& part) {
    if (!part.name.empty()) text.put("g ").put(obj_word(part.name)).put('\n');
    if (!part.material.empty()) text.put("usemtl ").put(obj_word(part.material)).put('\n');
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

void put_faces(TextBuffer& text, const Mesh& piece, const PartRange& range, CornerTexts corners) {
    const auto& uvs = piece.uv_triangles.empty() ? piece.triangles : piece.uv_triangles;
    const auto& normals = piece.normal_triangles.empty() ? piece.triangles : piece.normal_triangles;
    // All the room at once, since `corners` points into the text.
    char* out = text.room((range.end_triangle - range.first_triangle) * 3 * CornerTexts::longest_text + line_room);
    for (std::size_t i = range.first_triangle; i < range.end_triangle; ++i) {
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
        put_vector(text, "v", world_to_file(position, options.up), options.decimals.position);
    for (const Vec2& uv : piece.uvs) put_vector(text, "vt", uv, options.decimals.uv);
    for (const Vec3& normal : piece.normals)
        put_vector(text, "vn", world_to_file(normal, options.up), options.decimals.normal);
}

struct PieceText {
    TextBuffer text;
    Counts counts;
};

/// Returns the counts with those of `mesh` added.
Counts write_mesh(const Sink& sink, const MeshStream& mesh, const Counts& before, const ObjOptions& options) {
    const auto spell_piece = [&](std::size_t index) {
        const Mesh piece = mesh.piece(index);
        TextBuffer text;
        put_vertices(text, piece, options);
        for (const PartRange& range : part_ranges(piece)) {
            if (range.part != nullptr) put_part(text, *range.part);
            put_faces(text, piece, range, CornerTexts(mesh, before));
            for (std::size_t i = range.first_line; i < range.end_line; ++i) {
                text.put('l');
                for (const std::uint32_t end : piece.lines[i]) text.put(' ').integer(before.positions + end + 1);
                text.put('\n');
            }
        }
        return PieceText{std::move(text),
                         {std::ssize(piece.positions), std::ssize(piece.uvs), std::ssize(piece.normals)}};
    };
    Counts written = before;
    ordered_map(mesh.piece_count, spell_piece, [&](const PieceText& piece) {
        sink(piece.text.view());
        written.positions += piece.counts.positions;
        written.uvs += piece.counts.uvs;
        written.normals += piece.counts.normals;
    });
    return written;
}

} // namespace

std::string obj_word(std::string_view name) {
    // A blank would start a second group, `#` a comment, and a backslash would join the next line to this one.
    std::string word = printable(name);
    std::ranges::replace_if(
        word, [](char letter) { return letter == ' ' || letter == '#' || letter == '\\'; }, '_');
    return word;
}

void write_obj(const Sink& sink, const Scene& scene, const ObjOptions& options) {
    if (!options.mtl_path.empty()) sink("mtllib " + printable(options.mtl_path) + '\n');
    Counts written;
    for (const Node& node : scene.nodes) {
        if (!node.mesh) continue;
        if (!node.name.empty()) sink("o " + obj_word(node.name) + '\n');
        written = write_mesh(sink, stream_in_world(scene, node), written, options);
    }
}

} // namespace diorama
