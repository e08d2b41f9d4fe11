#include "formats/model/read/obj_reader.hpp"

#include "base/parallel.hpp"
#include "base/text/text_input.hpp"
#include "formats/model/read/model_text.hpp"

#include <fmt/format.h>

namespace diorama {
namespace {

/// A negative index counts back from the latest vertex, and a block does not know how many came before it. Until it
/// does, such an index is kept as this plus its distance from the block's first vertex: far above any plain index.
constexpr std::uint32_t block_start = 3U << 30;
constexpr std::uint32_t first_relative = 1U << 31;
static_assert(limits::model_vertices.most < block_start - first_relative);

/// The index that asks for the most vertices: the only one that needs checking.
struct Demand {
    std::int64_t vertices = 0;
    std::int64_t index = 0;
    std::size_t line = 0;
};

/// A run of whole statements, parsed without knowledge of the others.
struct Block {
    Model model;
    std::vector<BadVertex> bad_vertices;
    Demand of_file;           ///< By plain indices, which may name a later vertex.
    Demand of_earlier_blocks; ///< By negative ones.
    std::size_t free_form_line = 0;
};

void read_vertex(Words& words, Block& block) {
    const std::optional<glm::vec3> position = words.position(); // a weight or a colour may follow
    if (!position)
        block.bad_vertices.push_back({block.model.positions.size(), words.line(), words.complaint("a coordinate")});
    block.model.positions.push_back(position.value_or(no_position));
}

inline std::uint32_t read_index(Words& words, Block& block) {
    const std::optional<std::int64_t> index = words.index();
    if (!index) throw Error(Place{.line = words.line()}, words.complaint("a vertex number"));
    if (*index == 0) throw Error(Place{.line = words.line()}, "there is no vertex 0", "OBJ counts vertices from 1");
    if (*index > 0) {
        if (*index > block.of_file.vertices) block.of_file = {*index, *index, words.line()};
        return static_cast<std::uint32_t>(*index - 1);
    }
    const std::int64_t from_start =
        static_cast<std::int64_t>(block.model.positions.size()) + std::max(*index, -std::int64_t{block_start});
    if (-from_start > block.of_earlier_blocks.vertices) block.of_earlier_blocks = {-from_start, *index, words.line()};
    return static_cast<std::uint32_t>(block_start + from_start);
}

void read_polyline(Words& words, Block& block) {
    if (!words.more()) return;
    for (std::uint32_t from = read_index(words, block); words.more();) {
        const std::uint32_t to = read_index(words, block);
        block.model.lines.push_back({std::exchange(from, to), to});
    }
}

Block parse_block(const LineBlock& text) {
    Block block;
    for (Words words(text.text, text.first_line); !words.at_end(); words.next_line()) {
        const std::string_view keyword = words.word();
        switch (keyword.size() == 1 ? keyword.front() : ' ') {
        case 'v':
        case 'V': read_vertex(words, block); break;
        case 'f':
        case 'F':
            while (words.more()) block.model.corners.push_back(read_index(words, block));
            block.model.end_face();
            break;
        case 'l':
        case 'L': read_polyline(words, block); break;
        case 'p':
        case 'P':
            while (words.more()) block.model.points.push_back(read_index(words, block));
            break;
        default:
            if (block.free_form_line == 0 && (keyword == "curv" || keyword == "surf"))
                block.free_form_line = words.line();
        }
    }
    return block;
}

/// The next block of lines that does not end in the middle of a statement.
std::optional<LineBlock> next_statements(LineReader& reader) {
    std::optional<LineBlock> block = reader.next();
    const auto is_continued = [](std::string_view text) {
        return trim(text.substr(0, text.size() - 1)).ends_with('\\');
    };
    while (block && is_continued(block->text)) {
        const std::optional<LineBlock> more = reader.next();
        if (!more) break;
        block->text += more->text;
    }
    return block;
}

void check(const Demand& demand, std::size_t vertices, std::string_view remedy) {
    if (demand.vertices > static_cast<std::int64_t>(vertices))
        throw Error(Place{.line = demand.line}, fmt::format("there is no vertex {}", demand.index),
                    std::string(remedy));
}

void join(Block& whole, Block block) {
    const auto before = static_cast<std::uint32_t>(whole.model.positions.size());
    check(block.of_earlier_blocks, before, "it counts back past the first");
    block.model.for_each_index(
        [&](std::uint32_t& index) { index += index >= first_relative ? before - block_start : 0; });
    whole.model.append(block.model);
    for (BadVertex& vertex : block.bad_vertices)
        whole.bad_vertices.push_back({before + vertex.index, vertex.line, std::move(vertex.problem)});
    if (block.of_file.vertices > whole.of_file.vertices) whole.of_file = block.of_file;
    if (whole.free_form_line == 0) whole.free_form_line = block.free_form_line;
}

} // namespace

Model read_obj(Input input) {
    LineReader reader(std::move(input), model_block_bytes);
    return about_file(reader.name(), [&] {
        Block whole;
        ordered_pipeline([&] { return next_statements(reader); }, parse_block,
                         [&](Block block) { join(whole, std::move(block)); });
        const std::size_t vertices = whole.model.positions.size();
        check(whole.of_file, vertices, fmt::format("the file has {}", vertices));
        settle_bad_vertices(whole.model, whole.bad_vertices, reader.name());
        if (whole.free_form_line != 0)
            whole.model.warnings.push_back(describe({reader.name(), whole.free_form_line},
                                                    "free-form curves and surfaces are left out",
                                                    "export the model as polygons"));
        return std::move(whole.model);
    });
}

} // namespace diorama
