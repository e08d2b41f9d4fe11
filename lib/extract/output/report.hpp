#pragma once

#include "extract/answer.hpp"
#include "extract/output/heights.hpp"
#include "formats/json/json_writer.hpp"

namespace diorama::extract {

/// The facts for `--report`, in the units of `course`.
[[nodiscard]] Json report_of(const Answer& answer, const Course& course);

/// What a user should know of an answer, and of the heights taken over from a former course.
[[nodiscard]] std::vector<std::string> warnings_of(const Answer& answer, const Placement& placement);
[[nodiscard]] std::vector<std::string> warnings_of(const Carried& carried, const std::string& file);

} // namespace diorama::extract
