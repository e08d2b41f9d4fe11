#include "cli/arguments.hpp"

#include "base/text/spelling.hpp"
#include "base/text/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

// CLI11 only sorts the words here. Its own conversions would read 010 as 8 and let nan through a range.
namespace diorama::cli {
namespace {

void declare(CLI::App& app, const Option& option, std::vector<Assignment>& flags) {
    const std::string names = (option.letter == 0 ? "" : std::string{'-', option.letter, ','}) + "--" + option.name;
    const auto record = [&](const CLI::results_t& values) {
        for (const std::string& value : values) {
            if (option.is_flag() && value != "true" && !value.empty())
                throw Error("--" + option.name + " takes no value");
            flags.push_back({&option, value});
        }
        return true;
    };
    app.add_option(names, record)->expected(option.is_flag() ? 0 : 1)->take_all();
}

/// `rest` is what CLI11 did not know: files, and mistakes.
std::vector<std::string> operands_among(const std::vector<std::string>& rest, const OptionTable& table) {
    std::vector<std::string> operands;
    bool options_ended = false;
    for (const std::string& word : rest) {
        if (word == "--" && !std::exchange(options_ended, true)) continue;
        if (word.size() > 1 && word.starts_with('-') && !options_ended) {
            const std::string typed = word.substr(0, word.find('='));
            throw Error("unknown option " + in_quotes(typed),
                        suggest_option(table, typed.substr(typed.starts_with("--") ? 2 : 1), "--"));
        }
        if (!table.operand) throw Error(in_quotes(word) + " is not an option, and no input is read", "see --help");
        if (!operands.empty() && !table.operand->repeatable)
            throw Error(in_quotes(word) + " is a second " + table.operand->name,
                        "give one, and name the output with -o");
        if (word.empty()) throw Error("the name of the " + table.operand->name + " is empty");
        operands.push_back(word);
    }
    return operands;
}

} // namespace

Arguments parse_arguments(const OptionTable& table, std::span<const char* const> words) {
    Arguments arguments;
    CLI::App app;
    app.set_help_flag();
    app.allow_extras();
    for (const Option& option : table.options) declare(app, option, arguments.flags);
    try {
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::ArgumentMismatch& error) {
        std::string_view message = error.what();
        throw Error(std::string(take_until(message, ':')) + " needs a value", "see --help");
    } catch (const CLI::Error& error) {
        throw Error(error.what(), "see --help");
    }
    arguments.operands = operands_among(app.remaining(), table);
    return arguments;
}

std::string suggest_option(const OptionTable& table, std::string_view name, std::string_view dashes) {
    std::vector<std::string_view> names;
    std::vector<std::string> related;
    for (const Option& option : table.options) {
        names.emplace_back(option.name);
        if (name.size() > 2 && option.name.find(name) != std::string::npos)
            related.push_back(std::string(dashes) + option.name);
    }
    if (const auto meant = likely_meant(name, names)) related = {std::string(dashes).append(*meant)};
    return related.empty() ? "see --help" : "did you mean " + join(related, " or ") + "?";
}

} // namespace diorama::cli
