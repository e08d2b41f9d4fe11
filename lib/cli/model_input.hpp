#pragma once

#include "cli/job.hpp"
#include "geometry/scene.hpp"

namespace diorama::cli {

/// Reads a model as `read_model` does, and shows its warnings. The files that it links are inputs of the job too.
[[nodiscard]] Scene read_model_file(Job& job, const std::string& path, bool with_appearance = false);

} // namespace diorama::cli
