#include "envsim/trace/logs/log_file.hpp"

#include "base/error.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>

namespace diorama::envsim {
namespace {

constexpr std::size_t least_window = 1 << 12;
constexpr std::size_t usual_window = 1 << 17;

/// Logs shrink to a third or a tenth, and blank pictures to a hundredth.
constexpr Limit unpacking_limit{"times as many bytes unpacked as packed", 1000};

[[noreturn]] void fail_with_errno(const std::string& problem, const std::string& remedy = {}) {
    throw Error(problem + ": " + std::generic_category().message(errno), remedy);
}

[[noreturn]] void fail_to_copy() {
    fail_with_errno("cannot make a temporary copy of it", "give a plain file, or set TMPDIR");
}

} // namespace

LogFile::LogFile(Input input, const std::string& path) : name_(input.name()), path_(path) {
    if (path.empty() || starts_a_zstd_frame(input.peek(4))) {
        try {
            close(copy_.create_beside(std::filesystem::temp_directory_path() / "log"));
        } catch (const std::system_error&) {
            fail_to_copy();
        }
        path_ = copy_.path();
        copy(input);
    }
    descriptor_ = open(path_.c_str(), O_RDONLY);
    if (descriptor_ < 0) fail_with_errno("cannot read it");
    size_ = static_cast<std::uint64_t>(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0));
}

LogFile::~LogFile() {
    close(descriptor_);
}

void LogFile::copy(Input& input) {
    const auto close_file = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
    const std::unique_ptr<std::FILE, decltype(close_file)> file(std::fopen(path_.c_str(), "wb"), close_file);
    if (!file) fail_to_copy();
    double taken = usual_window;
    double written = 0;
    const auto next = [&]() -> std::string_view {
        window_.clear();
        input.read_some(window_, usual_window);
        taken += static_cast<double>(window_.size());
        return window_;
    };
    const auto write = [&](std::string_view bytes) {
        written += static_cast<double>(bytes.size());
        unpacking_limit.enforce(written / taken, "unpack it first: zstd -d");
        if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) fail_to_copy();
    };
    if (starts_a_zstd_frame(input.peek(4))) {
        is_cut_ = decompress(Codec::zstd, next, write) != Ending::whole;
    } else {
        while (!next().empty()) write(window_);
    }
    if (std::fflush(file.get()) != 0) fail_to_copy();
    window_.clear();
}

void LogFile::read(std::uint64_t offset, std::size_t count, std::string& bytes) const {
    bytes.resize(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t got = pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
        if (got < 0 && errno != EINTR) fail_with_errno("cannot read it");
        if (got == 0) throw Error("it shrank while it was read");
        done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
    }
}

std::string_view LogFile::move_window(std::uint64_t offset, std::size_t count) {
    if (offset >= size_) return {};
    const std::uint64_t window_end = window_offset_ + window_.size();
    if (offset < window_offset_ || window_end < size_) {
        // A reader that goes on gets ever more at a time, and one that jumps over chunks gets little.
        const bool goes_on = offset >= window_offset_ && offset <= window_end + least_window;
        const std::size_t ahead = goes_on ? std::clamp(2 * window_.size(), least_window, usual_window) : least_window;
        chunk_limit.enforce(static_cast<double>(std::min<std::uint64_t>(count, size_ - offset)));
        read(offset, std::max(count, ahead), window_);
        window_offset_ = offset;
    }
    return std::string_view(window_).substr(offset - window_offset_, count);
}

void LogFile::note_damage(std::uint64_t offset, std::uint64_t count) {
    if (damaged_bytes_ == 0) first_damage_ = offset;
    damaged_bytes_ += count;
}

void LogFile::warn_of_faults(std::vector<std::string>& warnings) const {
    if (damaged_bytes_ > 0)
        warnings.push_back(
            describe({.file = name_}, fmt::format("{} damaged bytes are left out, the first at offset {}",
                                                  damaged_bytes_, first_damage_)));
    if (is_cut_) warnings.push_back(describe({.file = name_}, "the log was cut short, and is read as far as it goes"));
}

} // namespace diorama::envsim
