#pragma once

#include "base/io/input.hpp"
#include "base/io/scratch_file.hpp"
#include "envsim/trace/logs/decompress.hpp"

#include <cstdint>
#include <vector>

namespace diorama::envsim {

/// A flight log that can be read at any place, in bounded memory. Its readers go over it twice, since what is the best
/// position in it, and where home is, may show only at its end.
class LogFile {
public:
    /// Without a `path` to open it by, or if it is compressed with zstd as a whole, a copy is made among the temporary
    /// files.
    LogFile(Input input, const std::string& path);
    LogFile(const LogFile&) = delete;
    LogFile& operator=(const LogFile&) = delete;
    ~LogFile();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// `count` bytes, or fewer at the end. They last until the next call.
    [[nodiscard]] std::string_view at(std::uint64_t offset, std::size_t count) {
        if (offset < window_offset_ || offset - window_offset_ > window_.size() ||
            count > window_.size() - (offset - window_offset_)) [[unlikely]]
            return move_window(offset, count);
        return {window_.data() + (offset - window_offset_), count};
    }

    /// The same into `bytes`. It may be called from several threads at once.
    void read(std::uint64_t offset, std::size_t count, std::string& bytes) const;

    /// What a reader found, for `faults`.
    void note_cut() { is_cut_ = true; }
    void note_damage(std::uint64_t offset, std::uint64_t count);
    /// Before the next pass over the file.
    void forget_damage() { damaged_bytes_ = 0; }

    /// Appends the warnings for a log that was cut short or damaged.
    void warn_of_faults(std::vector<std::string>& warnings) const;

private:
    void copy(Input& input);
    std::string_view move_window(std::uint64_t offset, std::size_t count);

    std::string name_;
    std::string path_;
    ScratchFile copy_;
    int descriptor_ = -1;
    std::uint64_t size_ = 0;
    std::string window_;
    std::uint64_t window_offset_ = 0;
    bool is_cut_ = false;
    std::uint64_t first_damage_ = 0;
    std::uint64_t damaged_bytes_ = 0;
};

} // namespace diorama::envsim
