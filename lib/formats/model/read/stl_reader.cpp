#include "formats/model/read/stl_reader.hpp"

#include "base/parallel.hpp"
#include "base/text/text_input.hpp"
#include "formats/model/read/model_text.hpp"
#include "formats/model/stl_layout.hpp"

#include <fmt/format.h>

#include <cstring>

namespace diorama {
namespace {

void add_corner(Model& model, const glm::vec3& position) {
    model.corners.push_back(static_cast<std::uint32_t>(model.positions.size()));
    model.positions.push_back(position);
}

/// A run of lines, which may begin and end inside a facet.
struct FacetBlock {
    std::vector<glm::vec3> positions;
    std::vector<std::size_t> facet_ends; ///< In `positions`.
    std::size_t last_vertex_line = 0;
};

FacetBlock parse_facets(const LineBlock& text) {
    FacetBlock block;
    for (Words words(text.text, text.first_line); !words.at_end(); words.next_line()) {
        for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
            if (is_keyword(word, "vertex")) {
                const std::optional<glm::vec3> position = words.position();
                if (!position) throw Error(Place{.line = words.line()}, words.complaint("a coordinate"));
                block.positions.push_back(*position);
                block.last_vertex_line = words.line();
            } else if (is_keyword(word, "endloop") || is_keyword(word, "endfacet")) {
                block.facet_ends.push_back(block.positions.size());
            } else if (is_keyword(word, "solid") || is_keyword(word, "endsolid")) {
                // A name follows, which may hold any word. Only a file without line ends goes on with a facet.
                while (!word.empty() && !is_keyword(word, "facet")) word = words.word();
            }
        }
    }
    return block;
}

/// Takes the whole facets from the front of `bytes`.
void take_facets(std::string& bytes, Model& model) {
    std::size_t at = 0;
    for (; at + stl::facet_bytes <= bytes.size(); at += stl::facet_bytes) {
        std::array<glm::vec3, 3> corners{};
        std::memcpy(corners.data(), &bytes[at + sizeof(glm::vec3)], sizeof corners);
        for (const glm::vec3& corner : corners) add_corner(model, corner);
        model.end_face();
    }
    bytes.erase(0, at);
    limits::model_vertices.enforce(static_cast<double>(model.positions.size()));
}

} // namespace

Model read_text_stl(Input input) {
    LineReader reader(std::move(input), model_block_bytes);
    return about_file(reader.name(), [&] {
        Model model{.up = UpAxis::z};
        std::size_t open_facet_line = 0;
        ordered_pipeline([&] { return reader.next(); }, parse_facets,
                         [&](const FacetBlock& block) {
                             std::size_t next = 0;
                             for (const std::size_t end : block.facet_ends) {
                                 while (next < end) add_corner(model, block.positions[next++]);
                                 model.end_face();
                                 open_facet_line = 0;
                             }
                             if (next < block.positions.size()) open_facet_line = block.last_vertex_line;
                             while (next < block.positions.size()) add_corner(model, block.positions[next++]);
                             limits::model_vertices.enforce(static_cast<double>(model.positions.size()));
                         });
        if (open_facet_line != 0)
            throw Error(Place{.line = open_facet_line}, "the file ends inside a facet", "it may have been cut short");
        return model;
    });
}

Model read_binary_stl(Input input) {
    return about_file(input.name(), [&] {
        std::string bytes;
        while (bytes.size() < stl::header_bytes)
            if (!input.read_some(bytes, stl::header_bytes - bytes.size()))
                throw Error("this is no OBJ, STL or PLY file");
        std::uint32_t promised = 0;
        std::memcpy(&promised, &bytes[stl::title_bytes], sizeof promised);
        bytes.clear();

        Model model{.up = UpAxis::z};
        while (input.read_some(bytes, model_block_bytes)) take_facets(bytes, model);
        // Programs that stream their output leave the count at 0; others pad the file.
        const std::size_t count = promised == 0 && bytes.empty() ? model.face_ends.size() : promised;
        const std::string mismatch = fmt::format("counts {} triangles and holds {}", promised, model.face_ends.size());
        if (count > model.face_ends.size() || (count == 0 && !bytes.empty()))
            throw Error(fmt::format("it has zero bytes, so it is no OBJ or PLY text; as a binary STL it {}", mismatch),
                        "give a whole model in OBJ, STL or PLY");
        if (count < model.face_ends.size())
            model.warnings.push_back(describe({input.name()}, "the file " + mismatch, "the rest are left out"));
        model.face_ends.resize(count);
        model.corners.resize(3 * count);
        model.positions.resize(3 * count);

        const auto bad = std::ranges::find_if_not(model.positions, is_finite);
        if (bad != model.positions.end())
            throw Error(Place{.entry = fmt::format("triangle {}", (bad - model.positions.begin()) / 3 + 1)},
                        "a coordinate is not a finite number");
        return model;
    });
}

} // namespace diorama
