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

/// `write_fixed` for 3 or 4 decimals, which is most of a file. A number of up to eight digits is formatted in one go.
template <int Decimals>
[[gnu::always_inline]] inline char* write_few_decimals(char* out, double value) {
    constexpr auto one = static_cast<double>(digits::powers_of_ten[Decimals]);
    const double scaled = std::abs(value) * one;
    if (!(scaled < digits::eight_digit_limit - 1)) [[unlikely]]
        return write_fixed(out, value, Decimals);
    // Adding 2^52 rounds it, and leaves it in the lowest bits.
    const auto units = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(scaled + 0x1p52));
    *out = '-';
    out += static_cast<int>(value < 0) & static_cast<int>(units != 0);

    constexpr int whole_bits = 8 * (8 - Decimals);
    std::uint64_t packed = 0;
    int zero_bits = whole_bits - 8;
    if (units < 10'000) {
        packed = std::uint64_t{digits::packed_fours[units]} << 32;
    } else {
        packed = digits::packed_eight(units);
        zero_bits = std::countr_zero(packed) & ~7;
    }
    const std::uint64_t whole = (packed | digits::zeros) >> zero_bits;
    const std::uint64_t fraction = (packed | digits::zeros) >> whole_bits << 8 | '.';
    std::memcpy(out, &whole, sizeof whole);
    out += (whole_bits - zero_bits) / 8;
    std::memcpy(out, &fraction, sizeof fraction);
    return out + 1 + Decimals;
}

/// One line for each vector, as `convert` gives it.
template <class Vec, class Convert>
void put_vectors(TextBuffer& text, std::string_view keyword, const std::vector<Vec>& vectors, int decimals,
                 const Convert& convert) {
    const std::array<char, 2> start{keyword.front(), keyword.back()};
    const auto put_all = [&](const auto& write) {
        char* out = text.room(vectors.size() * (3 + Vec::length() * number_room));
        for (const Vec& own : vectors) {
            const Vec vector = convert(own);
            std::memcpy(out, start.data(), start.size());
            out += keyword.size();
            for (int axis = 0; axis < Vec::length(); ++axis) {
                *out++ = ' ';
                out = write(out, vector[axis]);
            }
            *out++ = '\n';
        }
        text.advance_to(out);
    };
    if (decimals == 3) return put_all([](char* out, double value) { return write_few_decimals<3>(out, value); });
    if (decimals == 4) return put_all([](char* out, double value) { return write_few_decimals<4>(out, value); });
    put_all([decimals](char* out, double value) { return write_fixed(out, value, decimals); });
}

void put_part(TextBuffer& text, const Part& part) {
    if (!part.name.empty()) text.put("g ").put(obj_word(part.name)).put('\n');
    if (!part.material.empty()) text.put("usemtl ").put(obj_word(part.material)).put('\n');
}

/// The ` v/vt/vn` of the corners of faces. About six nearby faces share each corner, so it is formatted once and kept.
class CornerTexts {
public:
    /// Three indices of ten digits and their marks, rounded up to what is quick to copy.
    static constexpr std::size_t longest_text = 48;

    CornerTexts(const MeshStream& mesh, const Counts& before)
        : before_(before), has_uvs_(mesh.has_uvs), has_normals_(mesh.has_normals) {}

    /// Formats a corner ahead of its use: a text that was only just stored is slow to copy.
    void prepare(std::uint32_t position, std::uint32_t uv, std::uint32_t normal) {
        static_cast<void>(entry_of(position, uv, normal));
    }

    char* write(char* out, std::uint32_t position, std::uint32_t uv, std::uint32_t normal) {
        constexpr std::size_t usual_text = 32;
        const Entry& entry = entry_of(position, uv, normal);
        const std::size_t length = entry.length;
        std::memcpy(out, entry.text.data(), usual_text);
        if (length > usual_text) [[unlikely]]
            std::memcpy(out, entry.text.data(), longest_text);
        return out + length;
    }

private:
    struct alignas(64) Entry {
        std::array<char, longest_text> text;
        std::uint32_t position = std::numeric_limits<std::uint32_t>::max();
        std::uint32_t uv = 0;
        std::uint32_t normal = 0;
        std::uint32_t length = 0;
    };

    const Entry& entry_of(std::uint32_t position, std::uint32_t uv, std::uint32_t normal) {
        Entry& entry = entries_[(position + uv) % entries_.size()];
        if (entry.position != position || entry.uv != uv || entry.normal != normal) [[unlikely]]
            replace(entry, position, uv, normal);
        return entry;
    }

    /// Kept out of the loop over the faces, which then has registers to spare.
    [[gnu::noinline]] void replace(Entry& entry, std::uint32_t position, std::uint32_t uv, std::uint32_t normal) const {
        entry.position = position;
        entry.uv = uv;
        entry.normal = normal;
        entry.length = static_cast<std::uint32_t>(format(entry.text.data(), position, uv, normal) - entry.text.data());
    }

    char* format(char* out, std::uint32_t position, std::uint32_t uv, std::uint32_t normal) const {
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

[[gnu::noinline]] void put_faces(TextBuffer& text, const Mesh& piece, const PartRange& range, CornerTexts& corners) {
    constexpr std::size_t faces_ahead = 8;
    const Triangle* const positions = piece.triangles.data();
    const Triangle* const uvs = piece.uv_triangles.empty() ? positions : piece.uv_triangles.data();
    const Triangle* const normals = piece.normal_triangles.empty() ? positions : piece.normal_triangles.data();
    const std::size_t end = range.end_triangle;
    char* out = text.room((end - range.first_triangle) * 3 * CornerTexts::longest_text + line_room);
    for (std::size_t i = range.first_triangle; i < end; ++i) {
        // Along a strip, it is the second corner that is new.
        if (const std::size_t next = i + faces_ahead; next < end)
            corners.prepare(positions[next][1], uvs[next][1], normals[next][1]);
        *out++ = 'f';
        for (std::size_t corner = 0; corner < 3; ++corner)
            out = corners.write(out, positions[i][corner], uvs[i][corner], normals[i][corner]);
        *out++ = '\n';
    }
    text.advance_to(out);
}

void put_vertices(TextBuffer& text, const Mesh& piece, const ObjOptions& options) {
    const auto turn = [up = options.up](const Vec3& vector) { return world_to_file(vector, up); };
    static_cast<void>(text.room((piece.positions.size() + piece.uvs.size() + piece.normals.size()) * line_room));
    put_vectors(text, "v", piece.positions, options.decimals.position, turn);
    put_vectors(text, "vt", piece.uvs, options.decimals.uv, std::identity());
    put_vectors(text, "vn", piece.normals, options.decimals.normal, turn);
}

struct PieceText {
    TextBuffer text;
    Counts counts;
};

/// Returns the counts with those of `mesh` added.
Counts write_mesh(const Sink& sink, const MeshStream& mesh, const Counts& before, const ObjOptions& options) {
    const auto format_piece = [&](std::size_t index) {
        const Mesh piece = mesh.piece(index);
        TextBuffer text;
        put_vertices(text, piece, options);
        CornerTexts corners(mesh, before);
        for (const PartRange& range : part_ranges(piece)) {
            if (range.part != nullptr) put_part(text, *range.part);
            put_faces(text, piece, range, corners);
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
    const auto write_piece = [&](const PieceText& piece) {
        sink(piece.text.view());
        written.positions += piece.counts.positions;
        written.uvs += piece.counts.uvs;
        written.normals += piece.counts.normals;
    };
    // Starting and ending the threads takes as long as writing half of this many.
    constexpr std::size_t triangles_worth_threads = 80'000;
    if (mesh.triangle_count > 0 && mesh.triangle_count < triangles_worth_threads)
        for (std::size_t piece = 0; piece < mesh.piece_count; ++piece) write_piece(format_piece(piece));
    else
        ordered_map(mesh.piece_count, format_piece, write_piece);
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
