#include "support/shell.hpp"

using namespace diorama;
using testing::Shell;

namespace {

/// Runs each tool's main job from the prefix `$prefix` alone.
const std::string main_jobs = R"(
    rm data; PATH=$prefix/bin:/usr/bin:/bin; data=$prefix/share/diorama/data
    course-extract $data/courses/circuit.png | course-mesh | wire-render -o road.png
    maze-solve $data/mazes/square.png -o maze.png
    envsim-query --scene $data/scenes/city $data/traces/flight.csv -o flight.csv
    plant-grow --species conifer --years 10 -o tree.svg
    for tool in $(ls $prefix/bin); do
        ls $prefix/share/{man/man1/$tool.1*,bash-completion/completions/$tool,zsh/vendor-completions/_$tool}
        ls $prefix/share/{fish/vendor_completions.d/$tool.fish,diorama/docs/$tool.md}
    done >/dev/null
    ls $prefix/bin | wc -l)";

} // namespace

TEST_CASE("installed under any prefix, every tool does its main job") {
    CHECK(Shell().ok("prefix=$PWD/opt; cmake --install \"$BUILD\" --prefix $prefix >/dev/null" + main_jobs) == "6\n");
}

TEST_CASE("the Debian package works, and names the libraries that it needs") {
    const Shell shell;
    CHECK(shell.ok(R"(cpack --config "$BUILD/CPackConfig.cmake" -B . >/dev/null
                      dpkg-deb --extract diorama_*.deb root; prefix=$PWD/root/usr)" +
                   main_jobs) == "6\n");
    const std::string needs = shell.ok("dpkg-deb --field diorama_*.deb Depends");
    for (const char* library : {"libopencv-imgproc", "liblept", "libtbb", "libisal", "libspdlog"})
        CHECK(needs.find(library) != std::string::npos);
    CHECK(needs.find("-dev") == std::string::npos);
}
