#include "base/io/input.hpp"
#include "base/text/text.hpp"
#include "support/shell.hpp"

using namespace diorama;
using testing::Shell;

namespace {

const std::string for_each_tool = "for tool in $(ls \"$BUILD/bin\"); do ";

/// The text between each `opening` and the next `closing`.
std::vector<std::string> passages(const std::string& text, const std::string& opening, const std::string& closing) {
    std::vector<std::string> found;
    for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
        at += opening.size();
        found.push_back(text.substr(at, text.find(closing, at) - at));
    }
    return found;
}

std::vector<std::string> pages() {
    const std::string listing = Shell().ok("ls \"$SOURCE\"/*.md \"$SOURCE\"/docs/*.md");
    const std::vector<std::string_view> lines = split(listing, '\n');
    return {lines.begin(), lines.end() - 1};
}

} // namespace

TEST_CASE("the commands in the manual work, page by page") {
    std::size_t blocks_run = 0;
    for (const std::string& page : pages()) {
        CAPTURE(page);
        const Shell shell;
        shell.ok("cp -r \"$SOURCE/examples\" .");
        for (const std::string& block : passages(Input(page).read_all().bytes, "```sh\n", "```")) {
            shell.ok(block);
            ++blocks_run;
        }
    }
    CHECK(blocks_run > 10);
}

TEST_CASE("the links in the manual lead somewhere") {
    const Shell shell;
    for (const std::string& page : pages()) {
        for (const std::string& link : passages(Input(page).read_all().bytes, "](", ")")) {
            if (link.starts_with("http")) continue;
            shell.ok(std::string("cd \"$(dirname '").append(page).append("')\"; test -e './") +
                     link.substr(0, link.find('#')) + "'");
        }
    }
}

TEST_CASE("help fits 100 columns, and its examples use only options that exist") {
    CHECK(Shell().ok(for_each_tool + R"(
        $tool --help | awk 'length > 100'
        for option in $($tool --help | grep -o "^  [^#]*$tool [^|]*" | sed "s/.*$tool //" | grep -o -e '--[a-z-]*'); do
            $tool --generate fish | grep -e "-l ${option#--} " >/dev/null || echo "$tool $option"
        done
    done)") == "");
}

TEST_CASE("manual pages typeset without warnings") {
    const testing::Outcome outcome =
        Shell().run(for_each_tool + "$tool --generate man | groff -man -Tutf8 -ww -P-cbou; done");
    CHECK(outcome.err == "");
    CHECK(outcome.out.find("--wall-height") != std::string::npos);
}

TEST_CASE("each shell completes options and their values") {
    const Shell shell;
    shell.ok("for kind in bash zsh fish; do " + for_each_tool +
             "$tool --generate $kind >$tool.$kind; $kind -n $tool.$kind; done; done");
    CHECK(shell.ok(R"(. ./course-mesh.bash; _course-mesh course-mesh tu --shape; echo "${COMPREPLY[@]}"
                      _course-mesh course-mesh --wall x; echo "${COMPREPLY[@]}")") == "tube\n--wall-height\n");
    CHECK(shell.ok("HOME=$PWD fish -c 'source course-mesh.fish; complete -C \"course-mesh --shape tu\"'")
              .starts_with("tube"));
    CHECK(shell.ok(R"(zsh -c '_arguments() { print -l -- "$@"; }; . ./course-mesh.zsh' | grep -e ^--shape)")
              .ends_with(":(ribbon tube channel)\n"));
}
