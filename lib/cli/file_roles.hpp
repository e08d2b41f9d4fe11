#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace diorama::cli {

/// Keeps a run from writing over what it reads, or twice to one place, under whatever names. Clashes throw Error.
class FileRoles {
public:
    void add_input(const std::string& path);
    void add_output(const std::string& path);
    /// For the files of a sequence, which are too many to remember.
    void refuse_if_input(const std::string& path) const;

    /// The regular files read, as they were named, sorted.
    [[nodiscard]] std::vector<std::string> input_paths() const { return {input_paths_.begin(), input_paths_.end()}; }

private:
    using Identity = std::pair<std::uint64_t, std::uint64_t>; ///< Device and inode.

    std::set<Identity> inputs_;
    std::set<Identity> outputs_;
    std::set<std::string> input_paths_;
    std::set<std::string> output_paths_;
    bool reads_stdin_ = false;
};

} // namespace diorama::cli
