#include "formats/model/read/obj/mtl_reader.hpp"

#include "base/text/text_input.hpp"
#include "formats/model/read/model_text.hpp"

#include <map>
#include <set>

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// Exporters on Windows write backslashes, and many write the whole path of a file that travels beside the model.
Document read_link(const ModelLinks& links, const fs::path& from, std::string name) {
    std::ranges::replace(name, '\\', '/');
    if (name.size() > 2 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
    const fs::path link(name);
    if (name.find("://") != std::string::npos) return links.read(link);
    const bool is_elsewhere = link.is_absolute() || name.find(":/") == 1;
    return links.read(from / (is_elsewhere ? link.filename() : link));
}

/// Passes over options such as `-s 1 1 1` and `-clamp on`.
std::string_view texture_name(Words& words, Material& material) {
    for (Words ahead = words; ahead.more(); ahead = words) {
        const std::string_view option = ahead.word();
        if (!option.starts_with('-') || !ahead.more()) break;
        if (!ahead.number() && ahead.word() == "on" && option == "-clamp") material.wrap = {Wrap::clamp, Wrap::clamp};
        for (words = ahead; ahead.number() && ahead.more();) words = ahead;
    }
    return words.rest_of_line();
}

class MaterialReader {
public:
    MaterialReader(std::span<const Part> parts, const ModelLinks& links, std::vector<std::string>& warnings)
        : links_(links), warnings_(warnings) {
        for (const Part& part : parts)
            if (!part.material.empty()) wanted_.insert(part.material);
    }

    /// Throws Error for a library that cannot be read.
    void read_library(std::string name) {
        if (wanted_.empty() || !libraries_.insert(name).second) return;
        const Document library = decode_text(read_link(links_, {}, name));
        std::ranges::replace(name, '\\', '/');
        const fs::path folder =
            name.starts_with('/') || name.find(':') == 1 ? fs::path() : fs::path(name).parent_path();
        bool is_wanted = false;
        for (Words words(library.bytes, 1); !words.at_end(); words.next_line()) {
            const std::string keyword = lower_case(words.word());
            if (keyword == "newmtl") {
                const std::string material(words.rest_of_line());
                has_opacity_ = false;
                is_wanted = wanted_.erase(material) > 0;
                if (is_wanted) materials_.push_back({.name = material, .double_sided = true});
            } else if (is_wanted) {
                read_statement(keyword, words, folder, library.name);
            }
        }
    }

    [[nodiscard]] const std::set<std::string>& undefined() const { return wanted_; }
    [[nodiscard]] std::vector<Material> take() { return std::move(materials_); }

private:
    void read_statement(std::string_view keyword, Words& words, const fs::path& folder, const std::string& file) {
        Material& material = materials_.back();
        if (keyword == "kd") {
            const std::optional<double> red = words.number();
            if (!red) return;
            material.color = {level_of(*red), level_of(words.number().value_or(*red)),
                              level_of(words.number().value_or(*red)), material.color.alpha};
        } else if (keyword == "d" || (keyword == "tr" && !has_opacity_)) {
            const bool is_opacity = keyword == "d";
            has_opacity_ |= is_opacity;
            // Exporters that confuse opacity with transparency write 0, and nobody means a face to be invisible.
            const std::uint8_t alpha =
                level_of(is_opacity ? words.number().value_or(1) : 1 - words.number().value_or(0));
            material.color.alpha = alpha == 0 ? 255 : alpha;
            material.blends = material.color.alpha < 255;
        } else if (keyword == "map_kd") {
            material.texture = texture(folder, texture_name(words, material), {file, words.line()});
        } else if (keyword == "map_d") {
            material.opacity_texture = texture(folder, texture_name(words, material), {file, words.line()});
        }
        // Many files of foliage have its outline in the alpha of the texture, and no `map_d`.
        const bool may_have_holes = (material.texture || material.opacity_texture) && !material.blends;
        material.alpha_cutoff = may_have_holes ? std::optional(0.5) : std::nullopt;
        // Some exporters write black where the texture alone gives the colour.
        if (material.texture && brightest(material.color) == 0)
            material.color = colors::white.with_alpha(material.color.alpha);
    }

    std::shared_ptr<const std::string> texture(const fs::path& folder, std::string_view name, const Place& place) {
        const auto [entry, is_new] = textures_.try_emplace(folder / name);
        if (!is_new || name.empty()) return entry->second;
        try {
            entry->second = std::make_shared<const std::string>(read_link(links_, folder, std::string(name)).bytes);
        } catch (const Error& error) {
            warnings_.emplace_back(error.at(place).what());
        }
        return entry->second;
    }

    const ModelLinks& links_;
    std::vector<std::string>& warnings_;
    std::set<std::string> wanted_;
    std::set<std::string> libraries_;
    std::map<fs::path, std::shared_ptr<const std::string>> textures_;
    std::vector<Material> materials_;
    bool has_opacity_ = false; ///< Whether the last has a `d`, which wins over a `Tr`.
};

/// A statement may name several libraries, and a name may have spaces: each ends at `.mtl` and a space.
std::vector<std::string> library_names(std::string_view statement) {
    std::vector<std::string> names;
    while (!statement.empty()) {
        const std::size_t found = lower_case(statement).find(".mtl ");
        const std::size_t end = found == std::string::npos ? statement.size() : found + 4;
        names.emplace_back(statement.substr(0, end));
        statement = trim(statement.substr(end));
    }
    return names;
}

} // namespace

std::vector<Material> read_materials(std::span<const std::string> statements, std::span<const Part> parts,
                                     const ModelLinks& links, const std::string& model,
                                     std::vector<std::string>& warnings) {
    MaterialReader reader(parts, links, warnings);
    bool read_all = !statements.empty();
    for (const std::string& statement : statements) {
        for (const std::string& name : library_names(statement)) {
            try {
                reader.read_library(name);
            } catch (const Error& error) {
                warnings.emplace_back(error.at({model}).what());
                read_all = false;
            }
        }
    }
    if (read_all && !reader.undefined().empty())
        warnings.push_back(describe({model}, "no MTL file has the material " + in_quotes(*reader.undefined().begin()),
                                    "its faces are plain"));
    return reader.take();
}

} // namespace diorama
