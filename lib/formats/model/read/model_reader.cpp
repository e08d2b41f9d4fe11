#include "formats/model/read/model_reader.hpp"

#include "base/text/text_input.hpp"
#include "formats/model/read/model_text.hpp"
#include "formats/model/read/obj_reader.hpp"
#include "formats/model/read/ply_reader.hpp"
#include "formats/model/read/stl_reader.hpp"

namespace diorama {
namespace {

/// A binary STL may begin with any words, "solid" included, but its count and spare bytes soon bring a zero byte.
constexpr std::size_t telling_bytes = 1024;

/// The first word, whatever the encoding: zero bytes and byte-order marks are passed over.
std::string first_word(std::string_view head) {
    std::string word;
    for (const char letter : head) {
        const auto code = static_cast<unsigned char>(letter);
        if (code == 0 || code >= 0x80) continue;
        if (code > ' ') word += letter;
        if (code <= ' ' && !word.empty()) break;
    }
    return lower_case(word);
}

Model read_any(Input input) {
    const std::string_view head = input.peek(telling_bytes);
    if (head.empty()) throw Error("the file is empty");
    const std::string word = first_word(head);
    const bool is_utf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
    if (word == "ply") return read_ply(input.read_all());
    if (!is_utf16 && head.find('\0') != std::string_view::npos) return read_binary_stl(std::move(input));
    if (word.starts_with("solid") || word == "facet") return read_text_stl(std::move(input));
    return read_obj(std::move(input));
}

} // namespace

Model read_model(Input input) {
    return about_file(std::string(input.name()), [&] {
        Model model = read_any(std::move(input));
        if (!model.has_elements())
            for (std::uint32_t index = 0; index < model.positions.size(); ++index)
                if (is_finite(model.positions[index])) model.points.push_back(index);
        if (!model.has_elements()) throw Error("it holds no vertices", "give a model in OBJ, STL or PLY");
        return model;
    });
}

} // namespace diorama
