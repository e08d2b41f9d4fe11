#include "formats/model/read/stl_reader.hpp"

#include "base/parallel.hpp"
#include "base/text/text_input.hpp"
#include "formats/model/read/model_text.hpp"
#include "formats/model/stl_layout.hpp"
#include "geometry/position_numbers.hpp"

#include <fmt/format.h>

#include <cstring>

namespace diorama {
namespace {

/// A keyword that opens or closes something.
struct StlMark {
    enum class Kind { solid, facet, end_of_loop, end_of_facet, end_of_solid };

    Kind kind;
    std::size_t vertices_before = 0; ///< In its block.
    std::size_t line = 0;
};

/// A run of lines, which may begin and end inside a facet.
struct FacetBlock {
    std::vector<Vec3> positions;
    std::vector<StlMark> marks;
    std::vector<std::string> solid_names;
    std::size_t last_line = 0; ///< That has a word.
};

/// A name may hold any word. Only a file without line ends goes on, on the same line, with a facet or the solid's end.
std::string take_solid_name(Words& words) {
    std::string name;
    for (Words ahead = words; ahead.more(); words = ahead) {
        const std::string_view word = ahead.word();
        if (word.empty() || is_keyword(word, "endsolid")) break;
        if (is_keyword(word, "facet") && is_keyword(Words(ahead).word(), "normal")) break;
        name.append(name.empty() ? "" : " ").append(word);
    }
    return name;
}

FacetBlock parse_facets(const LineBlock& text) {
    using Kind = StlMark::Kind;
    FacetBlock block;
    for (Words words(text.text, text.first_line); !words.at_end(); words.next_line()) {
        const auto mark = [&](Kind kind) { block.marks.push_back({kind, block.positions.size(), words.line()}); };
        for (std::string_view word = words.word(); !word.empty(); word = words.word()) {
            block.last_line = words.line();
            if (is_keyword(word, "vertex")) {
                const std::optional<Vec3> position = words.position();
                if (!position) throw Error(Place{.line = words.line()}, words.complaint("a coordinate"));
                block.positions.push_back(*position);
            } else if (is_keyword(word, "facet")) {
                mark(Kind::facet);
            } else if (is_keyword(word, "endloop")) {
                mark(Kind::end_of_loop);
            } else if (is_keyword(word, "endfacet")) {
                mark(Kind::end_of_facet);
            } else if (is_keyword(word, "solid")) {
                mark(Kind::solid);
                block.solid_names.push_back(take_solid_name(words));
            } else if (is_keyword(word.substr(0, 8), "endsolid") ||
                       (is_keyword(word, "end") && is_keyword(Words(words).word(), "solid"))) {
                mark(Kind::end_of_solid);
                take_solid_name(words);
            }
        }
    }
    return block;
}

/// Joins the blocks of a text file into a mesh.
class Solids {
public:
    void add(const FacetBlock& block) {
        using Kind = StlMark::Kind;
        std::size_t next = 0;
        auto name = block.solid_names.begin();
        for (const StlMark& mark : block.marks) {
            while (next < mark.vertices_before) corners_.push_back(numbers_.number_of(block.positions[next++]));
            add_face(mesh_, corners_);
            corners_.clear();
            if (mark.kind == Kind::solid) begin_part(mesh_, *name++, {});
            in_facet_ = mark.kind == Kind::facet || mark.kind == Kind::end_of_loop;
            in_solid_ = mark.kind == Kind::solid || (in_solid_ && mark.kind != Kind::end_of_solid);
        }
        while (next < block.positions.size()) corners_.push_back(numbers_.number_of(block.positions[next++]));
        last_line_ = std::max(last_line_, block.last_line);
        enforce_limits(mesh_);
        limits::model_vertices.enforce(static_cast<double>(numbers_.size()));
    }

    Mesh finish() {
        const Place place{.line = last_line_};
        if (in_facet_ || !corners_.empty())
            throw Error(place, "the file ends inside a facet", "it may have been cut short");
        if (in_solid_)
            throw Error(place, "the file ends before 'endsolid'",
                        "it may have been cut short; if it is whole, add that line");
        mesh_.positions = numbers_.take();
        return std::move(mesh_);
    }

private:
    Mesh mesh_;
    PositionNumbers<Vec3> numbers_;
    std::vector<std::uint32_t> corners_;
    bool in_facet_ = false;
    bool in_solid_ = false;
    std::size_t last_line_ = 0;
};

/// Gathers the facets of a binary file, up to a count.
struct BinaryFacets {
    std::size_t wanted = 0;
    std::size_t seen = 0;
    std::size_t first_bad = 0; ///< From 1. In a file of another kind, the count is the better complaint.
    PositionNumbers<glm::vec3> numbers{0};
    Mesh mesh;

    /// Takes the whole facets from the front of `bytes`.
    void take(std::string& bytes) {
        std::size_t at = 0;
        for (; at + stl::facet_bytes <= bytes.size(); at += stl::facet_bytes) {
            if (++seen > wanted || first_bad != 0) continue;
            std::array<glm::vec3, 3> corners{};
            std::memcpy(corners.data(), &bytes[at + sizeof(glm::vec3)], sizeof corners);
            if (!is_usable((Vec3(corners[0]) + Vec3(corners[1]) + Vec3(corners[2])) / 4.0))
                first_bad = seen;
            else
                mesh.triangles.push_back(
                    {numbers.number_of(corners[0]), numbers.number_of(corners[1]), numbers.number_of(corners[2])});
        }
        bytes.erase(0, at);
        enforce_limits(mesh);
    }
};

} // namespace

Scene read_text_stl(Input input) {
    LineReader reader(std::move(input), model_block_bytes);
    Solids solids;
    ordered_pipeline([&] { return reader.next(); }, parse_facets, [&](const FacetBlock& block) { solids.add(block); });
    Scene scene;
    scene.add({}, solids.finish());
    return scene;
}

Scene read_binary_stl(Input input) {
    std::string bytes;
    while (bytes.size() < stl::header_bytes)
        if (!input.read_some(bytes, stl::header_bytes - bytes.size()))
            throw Error("this is no model file", std::string(give_a_model));
    std::uint32_t promised = 0;
    std::memcpy(&promised, &bytes[stl::title_bytes], sizeof promised);
    bytes.clear();

    // Programs that stream their output leave the count at 0; others pad the file.
    BinaryFacets facets{.wanted = promised == 0 ? SIZE_MAX : promised};
    while (input.read_some(bytes, model_block_bytes)) facets.take(bytes);
    const std::string mismatch = fmt::format("counts {} triangles and holds {}", promised, facets.seen);
    if (promised > facets.seen || (promised == 0 && !bytes.empty()))
        throw Error("it is of no known binary format; as a binary STL it " + mismatch, std::string(give_a_model));
    if (facets.first_bad != 0)
        throw Error(Place{.entry = fmt::format("triangle {}", facets.first_bad)},
                    "a coordinate is not a finite number");

    Scene scene;
    if (facets.seen > facets.wanted)
        scene.warnings.push_back(describe({input.name()}, "the file " + mismatch, "the rest are left out"));
    const std::vector<glm::vec3> positions = facets.numbers.take();
    facets.mesh.positions.assign(positions.begin(), positions.end());
    scene.add({}, std::move(facets.mesh));
    return scene;
}

} // namespace diorama
