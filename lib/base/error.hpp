#pragma once

#include <concepts>
#include <cstddef>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace diorama {

/// The exit status of a tool.
enum class Status { done = 0, negative = 1, trouble = 2 };

/// Where in the user's files something lies. Every part is optional.
struct Place {
    std::string file;
    std::size_t line = 0; ///< From 1.
    std::string entry;    ///< Such as `points[17]`.
};

/// `file:line: entry: problem; remedy`, without the parts that are empty.
[[nodiscard]] std::string describe(const Place& place, std::string_view problem, std::string_view remedy = {});

/// The one error type. Problem and remedy start in lower case and have no full stop.
class Error : public std::exception {
public:
    Error(Place place, std::string problem, std::string remedy = {});

    /// A template, so that a braced place is never mistaken for a problem.
    template <std::convertible_to<std::string> Text>
    explicit Error(const Text& problem, std::string remedy = {}) : Error(Place{}, problem, std::move(remedy)) {}

    /// The input is sound and the answer is no: a maze without a route, a limit crossed.
    [[nodiscard]] static Error negative(std::string problem, std::string remedy = {});

    /// The same error at `place`, keeping the parts of its own place that it already knows.
    [[nodiscard]] Error at(const Place& place) const;

    [[nodiscard]] Status status() const { return status_; }
    [[nodiscard]] const char* what() const noexcept override { return message_.c_str(); }

private:
    Place place_;
    std::string problem_;
    std::string remedy_;
    std::string message_;
    Status status_ = Status::trouble;
};

/// Calls `work`, and blames `file` for the errors that name no file: algorithms need not know where data came from.
template <class Work>
auto about_file(const std::string& file, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        throw error.at({.file = file});
    }
}

} // namespace diorama
