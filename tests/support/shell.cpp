#include "support/shell.hpp"

#include "base/io/input.hpp"
#include "base/io/output.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

namespace diorama::testing {

namespace fs = std::filesystem;

Shell::Shell() {
    std::string root = fs::temp_directory_path() / "diorama-test-XXXXXX";
    REQUIRE(mkdtemp(root.data()) != nullptr);
    folder_ = root + "/work";
    fs::create_directory(folder_);
    fs::create_directory_symlink(source_path("data"), path("data"));
}

Shell::~Shell() {
    std::error_code ignored;
    fs::remove_all(fs::path(folder_).parent_path(), ignored);
}

Outcome Shell::run(const std::string& commands) const {
    write("../commands", commands);
    const std::string call = "cd '" + folder_ + "' && PATH='" DIORAMA_BUILD "/bin':\"$PATH\" " +
                             "SOURCE='" DIORAMA_SOURCE "' BUILD='" DIORAMA_BUILD
                             "' bash -e -o pipefail ../commands </dev/null >../out 2>../err";
    const int ending = std::system(call.c_str());
    return {.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending),
            .out = read("../out"),
            .err = read("../err")};
}

std::string Shell::ok(const std::string& commands) const {
    const Outcome outcome = run(commands);
    INFO(commands, "\n", outcome.out.substr(0, 2000), outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

bool Shell::exists(const std::string& name) const {
    return fs::exists(path(name));
}

std::string Shell::read(const std::string& name) const {
    return Input(path(name)).read_all().bytes;
}

void Shell::write(const std::string& name, std::string_view bytes) const {
    Output output(path(name));
    output.write(bytes);
    output.commit();
}

bool has_debian_packages() {
    const char* const environment = std::getenv("CONDA_PREFIX");
    return environment == nullptr || !std::string_view(environment).ends_with("build-conda");
}

std::string source_path(const std::string& name) {
    return DIORAMA_SOURCE "/" + name;
}

} // namespace diorama::testing
