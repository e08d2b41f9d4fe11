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
    SiteFiles folder{.text = open};
    for (const auto& file : files) folder.names.push_back(file.first);
    return read_site(folder, rules);
}

inline Boundaries boundaries_of(std::initializer_list<std::pair<const char*, Face>> faces) {
    Boundaries boundaries;
    for (const auto& [name, face] : faces) boundaries.add(name, face);
    return boundaries;
}

inline Vec3 random_vector(Random& random, double low, double high) {
    return {random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
}

struct Answers {
    std::string text;
    std::vector<std::string> warnings;
    Findings findings;
    TraceFacts facts;
    std::shared_ptr<const Environment> environment; ///< The findings point into it.

    /// For comparing with `Contains`.
    [[nodiscard]] doctest::String warned() const { return join(warnings, "\n").c_str(); }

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
    const auto environment = std::make_shared<const Environment>(std::move(site));
    TraceReader reader(Input(Document{"trace", trace}), reading);
    Timeline timeline("trace", reader.facts().has_times, std::nullopt, timing);
    Answers answers{.facts = reader.facts(), .environment = environment};
    answers.findings = run_query(*environment, reader, timeline, options,
                                 {.write = append_to(answers.text),
                                  .warn = [&](std::string_view warning) { answers.warnings.emplace_back(warning); },
                                  .note = [](std::string_view) {},
                                  .progress = [](std::size_t) {}});
    return answers;
}

/// The times and positions of a trace, in whole metres.
inline Answers read_trace(const std::string& trace, const TraceOptions& reading = {},
                          const TimelineOptions& timing = {}) {
    return answer({}, trace, {.decimals = 0, .columns = {"t", "x", "y", "z"}}, reading, timing);
}

inline doctest::String fault_in_trace(const std::string& trace, const TraceOptions& reading = {}) {
    return error_of([&] { return read_trace(trace, reading); });
}

/// The error that stops a gate which any flight would pass.
inline doctest::String refusal_of_gate(const std::string& trace, const TraceOptions& reading = {},
                                       const Site& site = {}) {
    return error_of([&] { return answer(site, trace, {.conditions = {parse_condition("z>1e6")}}, reading); });
}

} // namespace diorama::envsim::testing
