#pragma once

#include "extract/heights.hpp"
#include "extract/reading.hpp"
#include "formats/json/json_writer.hpp"

namespace diorama::extract {

/// The facts for `--report`, in the units of `course`.
[[nodiscard]] Json report_of(const Reading& reading, const Course& course);

/// What a user should know of a reading, and of the heights taken over from a former course.
[[nodiscard]] std::vector<std::string> warnings_of(const Reading& reading);
[[nodiscard]] std::vector<std::string> warnings_of(const Carried& carried, const std::string& file);

} // namespace diorama::extract
