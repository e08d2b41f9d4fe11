#pragma once

#include "cli/job.hpp"
#include "cli/option_table.hpp"
#include "cli/values.hpp"

#include <set>
#include <span>
#include <type_traits>

namespace diorama::cli {

/// A tool's command line. Declare the options, each bound to the variable that holds its default, then `run`.
///
///     command.section("Shape");
///     command.option("--width W", road.width, cli::positive(), "Full width in world units");
///
/// Help texts start with a capital and have no full stop.
class Command {
public:
    /// `purpose` is one line with no full stop; `description` is a paragraph for help and the manual page.
    Command(std::string tool, std::string purpose, std::string description = {});

    void example(std::string command, std::string purpose);

    /// The heading in help of the options declared from now on.
    void section(std::string title);

    /// The file named without an option; `-` if there is none.
    void input(std::string name, std::string& path, std::string help);
    /// Any number of them; left empty if there is none.
    void input(std::string name, std::vector<std::string>& paths, std::string help);

    /// Declares `-o` and `--format`. The first format is the default.
    void output(Destination& destination, const std::vector<Format>& formats, const std::string& help);
    /// The same, but `-o` may be repeated. Without any there is one destination, stdout.
    void output(std::vector<Destination>& destinations, const std::vector<Format>& formats, const std::string& help);
    /// A further output such as `--preview FILE`, in the one of `formats` that its extension names.
    Option& side_output(std::string_view form, std::optional<Destination>& destination,
                        const std::vector<Format>& formats, const std::string& help);

    /// `form` is as help shows it: "--width W". `target` is a value, an optional one, or a vector of them, which
    /// makes the option repeatable.
    template <class Value, class Target>
    Option& option(std::string_view form, Target& target, const Kind<Value>& kind, std::string help) {
        Option& added = add(form, std::move(help));
        added.words = kind.words;
        if constexpr (std::is_same_v<Target, std::vector<Value>>) {
            added.repeatable = true;
            added.assign = [&target, kind](std::string_view word) { target.push_back(kind.parse(word)); };
        } else {
            added.assign = [&target, kind](std::string_view word) { target = kind.parse(word); };
            if constexpr (std::is_convertible_v<Target, Value>) added.default_text = kind.show ? kind.show(target) : "";
        }
        return added;
    }

    /// When given, sets `target` to `value`.
    template <class Target, class Value = bool>
    Option& flag(std::string_view form, Target& target, std::string help, Value value = true) {
        Option& added = add(form, std::move(help));
        added.assign = [&target, value](std::string_view) { target = value; };
        return added;
    }

    /// An option whose value names a set of other options, which flags and the config file override.
    Option& preset(std::string_view form, std::map<std::string, Settings> presets, std::string help);

    /// During `run`: whether the option, such as "--width", was set by a flag, the config file or a preset.
    [[nodiscard]] bool given(std::string_view name) const { return given_.contains(std::string(name.substr(2))); }

    /// Reads the command line, calls `work`, puts its files in place, prints any Error, and returns the exit status.
    /// For status 1, fill in the report and throw `Error::negative`.
    int run(int argc, const char* const* argv, const std::function<void(Job&)>& work);

private:
    Option& add(std::string_view form, std::string help);
    void add_format(const std::vector<Format>& formats);
    void add_common_options();
    void execute(Console& console, std::span<const char* const> arguments, const std::function<void(Job&)>& work);

    OptionTable table_;
    std::string section_ = "Output";
    std::set<std::string> given_;
    std::optional<Format> format_;
    std::function<void()> settle_formats_;

    Job::Extras extras_;
    std::optional<int> threads_;
    std::optional<std::string> config_path_;
    Console::Verbosity verbosity_ = Console::Verbosity::normal;
};

} // namespace diorama::cli
