#pragma once

#include "envsim/trace/pose_source.hpp"

namespace diorama::envsim {

struct TraceFile {
    Input input;
    std::string path; ///< At which a regular file can be opened again. Empty for a pipe.
};

/// Recognises a trace by its content, and never waits for more of a pipe than its first pose. Several files are the
/// parts of one ROS recording, in order. Throws Error if the format cannot be told.
[[nodiscard]] SourcePointer open_source(std::vector<TraceFile> files, const TraceOptions& options);

/// The files of the ROS 2 recording in a folder, in the order in which they were written. Throws Error if it has none.
[[nodiscard]] std::vector<std::string> files_of_recording(const std::string& folder);

} // namespace diorama::envsim
