#include "cli/completions.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

namespace diorama::cli {
namespace {

bool takes_file(const Option& option) {
    return option.value_name.find("FILE") != std::string::npos;
}

bool takes_folder(const Option& option) {
    return option.value_name == "DIR";
}

std::vector<std::string> spellings(const Option& option) {
    if (option.letter == 0) return {"--" + option.name};
    return {{'-', option.letter}, "--" + option.name};
}

/// The help text for use between single quotes, with a backslash before each of `special`.
std::string summary(const Option& option, std::string_view special) {
    std::string text;
    for (const char letter : option.help) {
        if (special.find(letter) != std::string_view::npos) text += '\\';
        text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return text;
}

std::string bash_script(const OptionTable& table) {
    std::string cases;
    std::string names;
    for (const Option& option : table.options) {
        names += join(spellings(option), " ") + ' ';
        if (option.is_flag()) continue;
        std::string offer = fmt::format("-W '{}'", join(option.words, " "));
        if (takes_file(option)) offer += " -f";
        if (takes_folder(option)) offer += " -d";
        cases += fmt::format("    {}) offer=({}) ;;\n", join(spellings(option), "|"), offer);
    }
    return fmt::format(R"(_{0}() {{
    local offer
    case $3 in
{1}    *) if [[ $2 == -* ]]; then offer=(-W '{2}'); else offer=({3}); fi ;;
    esac
    mapfile -t COMPREPLY < <(compgen "${{offer[@]}}" -- "$2")
}}
complete -o filenames -F _{0} {0}
)",
                       table.tool, cases, trim(names), table.operand ? "-f" : "-W ''");
}

std::string zsh_script(const OptionTable& table) {
    std::string script = fmt::format("#compdef {}\n\n_arguments -S", table.tool);
    for (const Option& option : table.options) {
        std::string offer = option.words.empty() ? " " : "(" + join(option.words, " ") + ")";
        if (takes_file(option)) offer = "_files";
        if (takes_folder(option)) offer = "_files -/";
        for (const std::string& spelling : spellings(option)) {
            script += fmt::format(" \\\n  '{}{}[{}]{}'", option.repeatable ? "*" : "", spelling,
                                  summary(option, "[]:\\"), option.is_flag() ? "" : ":value:" + offer);
        }
    }
    if (table.operand) script += fmt::format(" \\\n  '{}:input:_files'", table.operand->repeatable ? "*" : "");
    return script + '\n';
}

std::string fish_script(const OptionTable& table) {
    std::string script = table.operand ? "" : fmt::format("complete -c {} -f\n", table.tool);
    for (const Option& option : table.options) {
        script += fmt::format("complete -c {} -l {}", table.tool, option.name);
        if (option.letter != 0) script += fmt::format(" -s {}", option.letter);
        if (!option.is_flag()) script += takes_file(option) ? " -r -F" : " -x";
        if (takes_folder(option)) script += " -a '(__fish_complete_directories)'";
        if (!option.words.empty()) script += fmt::format(" -a '{}'", join(option.words, " "));
        script += fmt::format(" -d '{}'\n", summary(option, "\\"));
    }
    return script;
}

} // namespace

std::string completion_script(const OptionTable& table, std::string_view shell) {
    if (shell == "bash") return bash_script(table);
    return shell == "zsh" ? zsh_script(table) : fish_script(table);
}

} // namespace diorama::cli
