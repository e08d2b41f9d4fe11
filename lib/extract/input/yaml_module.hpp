#pragma once

#include <map>
#include <string>
#include <vector>

namespace diorama::extract {

/// The top level of a YAML file whose values are words, or lists of words.
struct FlatYaml {
    struct Entry {
        std::vector<std::string> words;
        std::size_t line = 0;
    };
    std::map<std::string, Entry> entries;
    std::string fault; ///< Empty unless it is not YAML.
    std::size_t fault_line = 0;
};

extern "C" void diorama_read_yaml(const std::string& text, FlatYaml& result);

} // namespace diorama::extract
