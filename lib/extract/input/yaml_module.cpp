#include "extract/input/yaml_module.hpp"

#include <yaml-cpp/yaml.h>

namespace diorama::extract {

void diorama_read_yaml(const std::string& text, FlatYaml& result) {
    constexpr std::size_t most_words = 16; // aliases could repeat a long list many times
    try {
        const YAML::Node root = YAML::Load(text);
        if (!root.IsMap()) return;
        for (const auto& pair : root) {
            FlatYaml::Entry entry{.line = static_cast<std::size_t>(pair.first.Mark().line + 1)};
            if (pair.second.IsScalar()) entry.words.push_back(pair.second.Scalar());
            for (std::size_t index = 0; pair.second.IsSequence() && index < std::min(pair.second.size(), most_words);
                 ++index)
                entry.words.push_back(pair.second[index].Scalar());
            if (!result.entries.emplace(pair.first.Scalar(), std::move(entry)).second)
                throw YAML::Exception(pair.first.Mark(), "this key is given twice");
        }
    } catch (const YAML::Exception& error) {
        result.fault = error.msg;
        result.fault_line = static_cast<std::size_t>(error.mark.line) + 1;
    }
}

} // namespace diorama::extract
