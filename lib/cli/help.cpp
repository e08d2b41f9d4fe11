#include "cli/help.hpp"

#include "base/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace diorama::cli {
namespace {

constexpr std::size_t page_columns = 100;
constexpr std::size_t help_column = 28;
constexpr std::string_view statuses =
    "0 done, 1 a negative answer, 2 trouble (usage, bad input, a limit, a failed write).";

/// A term and what it means.
struct Entry {
    std::string term;
    std::string meaning;
};

struct Section {
    std::string title;
    std::vector<Entry> entries;
};

Entry entry_of(const Option& option) {
    Entry entry{.term = option.letter == 0 ? "" : std::string{'-', option.letter, ',', ' '}, .meaning = option.help};
    entry.term += "--" + option.name + (option.is_flag() ? "" : " " + option.value_name);
    if (!option.words.empty()) entry.meaning += ": " + join(option.words, ", ");
    if (option.repeatable) entry.meaning += "; may be repeated";
    if (option.mandatory) entry.meaning += " [required]";
    if (!option.default_text.empty()) entry.meaning += " [default: " + option.default_text + "]";
    return entry;
}

std::vector<Section> sections_of(const OptionTable& table) {
    std::vector<Section> sections;
    if (table.operand)
        sections.push_back({"Input", {{table.operand->name, table.operand->help + " [default: stdin]"}}});
    for (const Option& option : table.options) {
        const auto section = std::ranges::find(sections, option.section, &Section::title);
        (section == sections.end() ? sections.emplace_back(Section{option.section}) : *section)
            .entries.push_back(entry_of(option));
    }
    return sections;
}

/// Fills lines with `words`, the first of which starts with `line`.
std::string wrapped(std::string line, std::string_view words) {
    const std::size_t indent = line.size();
    std::string text;
    for (const std::string_view word : split(words, ' ')) {
        if (line.size() + word.size() >= page_columns) text += std::exchange(line, std::string(indent, ' ')) + '\n';
        line.append(line.size() > indent ? " " : "").append(word);
    }
    return text + line + '\n';
}

std::string help_lines(const Entry& entry) {
    const std::string term = "  " + entry.term;
    if (term.size() + 2 > help_column) return term + '\n' + wrapped(std::string(help_column, ' '), entry.meaning);
    return wrapped(fmt::format("{:{}}", term, help_column), entry.meaning);
}

std::string roff(std::string_view words) {
    std::string text = "\\&";
    for (const char letter : words) {
        switch (letter) {
        case '\\': text += "\\e"; break;
        case '-': text += "\\-"; break;
        case '\'': text += "\\(aq"; break;
        default: text += letter;
        }
    }
    return text;
}

} // namespace

std::string usage_line(const OptionTable& table) {
    std::string line = table.tool;
    for (const Option& option : table.options)
        if (option.mandatory) line += " --" + option.name + " " + option.value_name;
    line += " [options]";
    if (table.operand) line += " [" + table.operand->name + (table.operand->repeatable ? "...]" : "]");
    return line;
}

std::string help_text(const OptionTable& table, bool bold_headings) {
    const auto heading = [&](const std::string& title) {
        return bold_headings ? "\n\033[1m" + title + ":\033[0m" : "\n" + title + ":";
    };
    std::string text = wrapped("", table.tool + ": " + table.purpose);
    text += heading("Usage") + " " + usage_line(table) + '\n';
    if (!table.description.empty()) text += '\n' + wrapped("", table.description);
    text += heading("Examples") + '\n';
    for (const auto& [command, purpose] : table.examples) text += wrapped("  # ", purpose) + "  " + command + '\n';
    for (const auto& [title, entries] : sections_of(table)) {
        text += heading(title) + '\n';
        for (const Entry& entry : entries) text += help_lines(entry);
    }
    return text + heading("Exit status") + " " + std::string(statuses) + '\n';
}

std::string manual_page(const OptionTable& table, std::string_view version) {
    std::string page =
        fmt::format(".TH {} 1 \"\" \"diorama {}\" \"diorama manual\"\n.nh\n.ad l\n", table.tool, version);
    page += fmt::format(".SH NAME\n{} \\- {}\n.SH SYNOPSIS\n{}\n", table.tool, table.purpose, roff(usage_line(table)));
    if (!table.description.empty()) page += ".SH DESCRIPTION\n" + roff(table.description) + '\n';
    page += ".SH OPTIONS\n";
    for (const auto& [title, entries] : sections_of(table)) {
        page += ".SS " + roff(title) + '\n';
        for (const auto& [term, meaning] : entries)
            page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning));
    }
    page += ".SH EXAMPLES\n";
    for (const auto& [command, purpose] : table.examples)
        page += fmt::format(".PP\n{}:\n.IP\n.EX\n{}\n.EE\n", roff(purpose), roff(command));
    page += ".SH EXIT STATUS\n" + roff(statuses) + '\n';
    return page + ".SH SEE ALSO\n" + roff("share/diorama/docs/" + table.tool + ".md, under the installation prefix") +
           '\n';
}

} // namespace diorama::cli
