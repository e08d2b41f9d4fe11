#pragma once

#include "base/text/parse_number.hpp"
#include "base/text/text.hpp"
#include "envsim/query.hpp"
#include "envsim/site/site_reader.hpp"
#include "support/errors.hpp"

#include <map>

namespace diorama::envsim::testing {

using diorama::testing::error_of;
using doctest::Contains;

/// File names and their text.
using Files = std::map<std::string, std::string, std::less<>>;

inline const Rules& documented = rule_sets[0];
inline const Rules& drone_core = rule_sets[1];
inline const Rules& upstream_envsim = rule_sets[2];

inline Site scene_of(const Files& files, const Rules& rules = documented) {
    const auto open = [&](std::string_view name) {
        const auto file = files.find(name);
        return file == files.end() ? std::nullopt : std::optional(Document{file->first, file->second});
    };
    return read_site(open, rules);
}

struct Answers {
    std::string text;
    std::vector<std::string> warnings;
    Findings findings;

    /// The CSV below its header, with a blank between rows.
    [[nodiscard]] std::string rows() const {
        std::string body = text.substr(text.find('\n') + 1);
        body.pop_back();
        std::ranges::replace(body, '\n', ' ');
        return body;
    }

    /// One column of the CSV.
    [[nodiscard]] std::vector<double> numbers(std::size_t column = 0) const {
        std::vector<double> values;
        std::string_view rest = text;
        for (take_until(rest, '\n'); !rest.empty();)
            values.push_back(parse_number(split(take_until(rest, '\n'), ',').at(column)).value_or(missing));
        return values;
    }
};

inline Answers answer(Site site, const std::string& trace, const QueryOptions& options,
                      const TraceOptions& reading = {}, const TimelineOptions& timing = {}) {
    const Environment environment(std::move(site));
    TraceReader reader(Input(Document{"trace", trace}), reading);
    Timeline timeline("trace", reader.has_times(), std::nullopt, timing);
    Answers answers;
    answers.findings = run_query(environment, reader, timeline, options,
                                 {.write = append_to(answers.text),
                                  .warn = [&](std::string_view warning) { answers.warnings.emplace_back(warning); },
                                  .progress = [](std::size_t) {}});
    return answers;
}

} // namespace diorama::envsim::testing
