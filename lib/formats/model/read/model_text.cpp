#include "formats/model/read/model_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama {

void Words::skip_continuations() {
    while (rest_.starts_with('\\')) {
        const std::size_t next = rest_.find_first_not_of(" \t", 1);
        if (next != std::string_view::npos && rest_[next] != '\n') return;
        next_line();
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t")));
    }
}

std::string Words::complaint(std::string_view wanted) const {
    Words ahead = *this;
    if (!ahead.more()) return fmt::format("the line ends where {} should follow", wanted);
    return fmt::format("{} is not {}", in_quotes(ahead.rest_.substr(0, ahead.rest_.find_first_of(" \t\n"))), wanted);
}

void settle_bad_vertices(const Mesh& mesh, std::span<const BadVertex> bad, const std::string& file,
                         std::vector<std::string>& warnings) {
    if (bad.empty()) return;
    const auto place_of = [&](const BadVertex& vertex) {
        return Place{file, vertex.line, vertex.line == 0 ? fmt::format("vertex {}", vertex.index) : ""};
    };
    const auto refuse = [&](const BadVertex& vertex) { throw Error(place_of(vertex), vertex.problem); };
    if (bad.size() == mesh.positions.size()) refuse(bad.front());
    for_each_index(mesh, [&](std::uint32_t index) {
        if (!is_usable(mesh.positions[index])) refuse(*std::ranges::lower_bound(bad, index, {}, &BadVertex::index));
    });
    const std::string others = bad.size() > 1 ? fmt::format(", with {} more that cannot be read", bad.size() - 1) : "";
    warnings.push_back(describe(place_of(bad.front()), bad.front().problem, "the vertex is left out" + others));
}

std::string unended_line_warning(const Place& place) {
    return describe(place, "the last line has no end, so the file may have been cut short",
                    "if it is whole, add a line end");
}

} // namespace diorama
