// seeds: data/species/*.json data/scenes/city/radio.json data/scenes/city/area*.json
#include "formats/json/json_list.hpp"
#include "formats/json/json_syntax.hpp"
#include "fuzz/fuzz.hpp"

#include <algorithm>
#include <cstdlib>

void diorama::testing::fuzz(Document document) {
    Document text = decode_text(std::move(document));
    std::string blanked = text.bytes;
    blank_comments_and_last_commas(blanked);
    if (std::ranges::count(blanked, '\n') != std::ranges::count(text.bytes, '\n')) std::abort();
    // A list has the same entries, or is refused alike, whether it is read whole or in slices.
    const auto entries_of = [&](std::size_t slice_bytes) -> std::optional<std::string> {
        std::string places;
        try {
            JsonList(text, "space_areas", slice_bytes).for_each([&](const JsonView& entry) {
                places += entry.place().entry;
            });
        } catch (const Error&) {
            return std::nullopt;
        }
        return places;
    };
    if (entries_of(1 + text.bytes.size() % 50) != entries_of(text.bytes.size())) std::abort();
    static_cast<void>(JsonDocument(std::move(text)).root().place());
}
