#include "cli/job.hpp"

#include "base/text/text_input.hpp"
#include "cli/depfile.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

namespace diorama::cli {

namespace fs = std::filesystem;

Job::Job(Console& console, Extras extras) : console_(console), extras_(std::move(extras)) {}

Input Job::open(const std::string& path) {
    if (path == "-" && isatty(STDIN_FILENO) != 0)
        throw Error(console_.usage(), "name a file or pipe one in; see --help");
    depend_on(path);
    return Input(path);
}

void Job::depend_on(const std::string& path) {
    const std::lock_guard lock(guard_);
    files_.add_input(path);
}

void Job::depend_on_folder(const std::string& path) {
    const std::lock_guard lock(guard_);
    const fs::path folder = (fs::path(path) / ".").lexically_normal().parent_path(); // without a last slash
    folders_.insert(folder.empty() ? "." : folder);
}

Document Job::read_text(const std::string& path) {
    return decode_text(read(path));
}

std::optional<Document> Job::read_text_if_present(const std::string& path) {
    if (access(path.c_str(), F_OK) == 0 || errno != ENOENT) return read_text(path);
    depend_on_folder(fs::path(path).parent_path());
    return std::nullopt;
}

Sink Job::create(const Destination& destination) {
    return stage(destination, true);
}

Sink Job::create_evidence(const Destination& destination) {
    return stage(destination, false);
}

std::function<void(const Figure&)> Job::create_preview(const Destination& destination) {
    return [this, sink = create_evidence(destination), format = destination.format](const Figure& figure) {
        if (const auto hash = figure.write(sink, format)) report_.set("preview_hash", *hash);
    };
}

void Job::publish(const Destination& destination, const std::function<void(const Sink&)>& write) {
    if (extras_.depfile && !extras_.report && extras_.depfile_targets.empty())
        throw Error("--depfile: numbered files are no single target", "add --report FILE, which stands for them");
    {
        const std::lock_guard lock(guard_);
        files_.refuse_if_input(destination.path);
        wrote_sequence_ = true;
    }
    Output output(destination.path);
    write([&](std::string_view bytes) { output.write(bytes); });
    output.commit_lazily();
}

void Job::warn_of_leftovers(const NumberedName& names, std::size_t end, std::string_view noun) {
    std::vector<std::size_t> left = names.numbers_on_disk();
    std::erase_if(left, [&](std::size_t number) { return number < end; });
    if (left.empty()) return;
    const std::string others =
        left.size() > 1 ? fmt::format(", as are {} more up to {}", left.size() - 1, names.with(left.back())) : "";
    warn(describe({names.with(left.front())}, fmt::format("this {} is left from an earlier run{}", noun, others),
                  "delete what is left, or it will be taken for part of this run"));
}

void Job::finish(Status status) {
    const bool writes_depfile = extras_.depfile && status == Status::done;
    if (writes_depfile) {
        if (extras_.depfile_targets.empty()) extras_.depfile_targets = {main_target()};
        std::vector<std::string> inputs = files_.input_paths();
        inputs.insert(inputs.end(), folders_.begin(), folders_.end());
        stage({.path = *extras_.depfile}, false)(format_depfile(extras_.depfile_targets, inputs));
    }
    // Last, so that Make finds no report, which may stand for the rest, before the rest is there.
    if (extras_.report) stage({.path = *extras_.report}, false)(report_.pretty());
    for (Staged& file : staged_) file.output.close();
    for (Staged& file : staged_)
        if (status == Status::done || !file.is_result) file.output.commit();
    if (!writes_depfile || folders_.empty()) return;
    // Putting our files into one of those folders made it newer than they are, and Make would never rest.
    std::error_code not_a_file;
    for (const std::string& target : extras_.depfile_targets)
        fs::last_write_time(target, fs::file_time_type::clock::now(), not_a_file);
}

Sink Job::stage(const Destination& destination, bool is_result) {
    const std::lock_guard lock(guard_);
    files_.add_output(destination.path);
    Output& output = staged_.emplace_back(destination.path, is_result).output;
    if (output.is_terminal()) {
        if (is_binary(destination.format))
            throw Error(fmt::format("{} is binary, and the output is a terminal", name_of(destination.format)),
                        "name a file with -o, or pipe it on");
        console_.forgo_progress();
    }
    if (is_result && output.is_regular_file()) results_.push_back(destination.path);
    return [&output](std::string_view bytes) { output.write(bytes); };
}

/// Only one, as compilers write it: Ninja refuses a depfile that names an output which the build file does not.
std::string Job::main_target() const {
    if (extras_.report && (wrote_sequence_ || results_.empty())) return *extras_.report;
    if (results_.empty()) throw Error("--depfile: there is no output file to be its target", "name one with -o");
    return std::ranges::count(results_, extras_.main_output) > 0 ? extras_.main_output : results_.front();
}

} // namespace diorama::cli
