#include "cli/job.hpp"

#include "base/text/text_input.hpp"
#include "cli/depfile.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace diorama::cli {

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

Document Job::read_text(const std::string& path) {
    return decode_text(read(path));
}

std::optional<Document> Job::read_text_if_present(const std::string& path) {
    if (access(path.c_str(), F_OK) != 0 && errno == ENOENT) return std::nullopt;
    return read_text(path);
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
    if (extras_.depfile && !extras_.report)
        throw Error("--depfile: numbered files are no single target", "add --report FILE, which stands for them");
    {
        const std::lock_guard lock(guard_);
        files_.refuse_if_input(destination.path);
        wrote_sequence_ = true;
    }
    Output output(destination.path);
    write([&](std::string_view bytes) { output.write(bytes); });
    output.commit();
}

void Job::finish(Status status) {
    if (extras_.depfile && status == Status::done) stage_depfile();
    // Last, so that Make finds no report, which may stand for the rest, before the rest is there.
    if (extras_.report) stage({.path = *extras_.report}, false)(report_.pretty());
    for (Staged& file : staged_) file.output.close();
    for (Staged& file : staged_)
        if (status == Status::done || !file.is_result) file.output.commit();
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
    if (is_result && output.is_regular_file()) targets_.push_back(destination.path);
    return [&output](std::string_view bytes) { output.write(bytes); };
}

void Job::stage_depfile() {
    if (extras_.report && (wrote_sequence_ || targets_.empty())) targets_.insert(targets_.begin(), *extras_.report);
    if (targets_.empty()) throw Error("--depfile: there is no output file to be its target", "name one with -o");
    stage({.path = *extras_.depfile}, false)(format_depfile(targets_, files_.input_paths()));
}

} // namespace diorama::cli
