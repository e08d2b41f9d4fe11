#include "base/error.hpp"

namespace diorama {

std::string describe(const Place& place, std::string_view problem, std::string_view remedy) {
    std::string message = place.file;
    if (place.line > 0) message += (message.empty() ? "line " : ":") + std::to_string(place.line);
    if (!message.empty()) message += ": ";
    if (!place.entry.empty()) message += place.entry + ": ";
    message += problem;
    if (!remedy.empty()) message.append("; ").append(remedy);
    return message;
}

Error::Error(Place place, std::string problem, std::string remedy)
    : place_(std::move(place)), problem_(std::move(problem)), remedy_(std::move(remedy)),
      message_(describe(place_, problem_, remedy_)) {}

Error Error::negative(std::string problem, std::string remedy) {
    Error error(Place{}, std::move(problem), std::move(remedy));
    error.status_ = Status::negative;
    return error;
}

Error Error::at(const Place& place) const {
    if (!place_.file.empty()) return *this;
    Error placed({.file = place.file,
                  .line = place_.line > 0 ? place_.line : place.line,
                  .entry = place_.entry.empty() ? place.entry : place_.entry},
                 problem_, remedy_);
    placed.status_ = status_;
    return placed;
}

} // namespace diorama
