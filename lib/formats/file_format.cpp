#include "formats/file_format.hpp"

#include "base/text/text.hpp"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

struct FormatFacts {
    Format format;
    std::string_view name;
    std::array<std::string_view, 2> extensions;
    bool binary = false;
};

constexpr auto formats = std::to_array<FormatFacts>({
    {Format::apng, "apng", {".apng"}, true},
    {Format::csv, "csv", {".csv"}},
    {Format::gif, "gif", {".gif"}, true},
    {Format::glb, "glb", {".glb"}, true},
    {Format::jpeg, "jpeg", {".jpg", ".jpeg"}, true},
    {Format::json, "json", {".json"}},
    {Format::jsonl, "jsonl", {".jsonl", ".ndjson"}},
    {Format::mtl, "mtl", {".mtl"}},
    {Format::obj, "obj", {".obj"}},
    {Format::pdu, "pdu", {".pdu", ".bin"}, true},
    {Format::pdu_signal, "pdu-signal", {}, true},
    {Format::png, "png", {".png"}, true},
    {Format::raw, "raw", {".raw", ".rgb"}, true},
    {Format::stl, "stl", {".stl"}, true},
    {Format::svg, "svg", {".svg"}},
    {Format::text, "text", {".txt"}},
});

const FormatFacts& facts_of(Format format) {
    return *std::ranges::find(formats, format, &FormatFacts::format);
}

} // namespace

std::string_view name_of(Format format) {
    return facts_of(format).name;
}

bool is_binary(Format format) {
    return facts_of(format).binary;
}

std::optional<Format> format_of_extension(std::string_view extension) {
    const std::string wanted = lower_case(extension);
    for (const FormatFacts& facts : formats)
        if (!wanted.empty() && std::ranges::count(facts.extensions, wanted) > 0) return facts.format;
    return std::nullopt;
}

} // namespace diorama
