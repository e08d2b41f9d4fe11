#pragma once

#include <optional>
#include <string_view>

namespace diorama {

/// Every format that a tool writes.
enum class Format { apng, csv, gif, glb, jpeg, json, jsonl, mtl, obj, pdu, pdu_signal, png, raw, stl, svg, text };

/// The word that `--format` takes.
[[nodiscard]] std::string_view name_of(Format format);

[[nodiscard]] bool is_binary(Format format);

/// The format that an extension such as `.PNG` stands for.
[[nodiscard]] std::optional<Format> format_of_extension(std::string_view extension);

} // namespace diorama
