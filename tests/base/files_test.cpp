#include "base/io/numbered_name.hpp"
#include "base/io/output.hpp"
#include "base/parallel.hpp"
#include "base/text/text_input.hpp"
#include "support/errors.hpp"
#include "support/shell.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <thread>

using namespace diorama;
using namespace std::string_literals;
using testing::error_of;
using testing::Shell;

TEST_CASE("text as any system saves it is read alike, however it is cut into blocks") {
    const std::string clean = "a,é\n\n𝄞b\nlast";
    const std::array saved{clean, "\xEF\xBB\xBF"s + "a,é\r\n\r\n𝄞b\r\nlast", "a,é\r\r𝄞b\rlast"s,
                           "\xFF\xFE\x61\0,\0\xE9\0\r\0\n\0\n\0\x34\xD8\x1E\xDD\x62\0\n\0l\0a\0s\0t\0"s,
                           "\xFE\xFF\0a\0,\0\xE9\0\n\0\n\xD8\x34\xDD\x1E\0b\0\n\0l\0a\0s\0t"s};
    for (const std::string& bytes : saved) {
        CHECK(decode_text({"f", bytes}).bytes == clean);
        for (const std::size_t block_bytes : {1, 2, 3, 5, 100}) {
            LineReader reader(Input(Document{"f", bytes}), block_bytes);
            std::string text;
            while (const auto block = reader.next()) {
                CHECK(block->first_line == 1 + std::ranges::count(text, '\n'));
                CHECK((text.empty() || text.ends_with('\n')));
                text += block->text;
            }
            CHECK(text == clean);
        }
    }
}

TEST_CASE("encodings are never guessed") {
    CHECK(error_of([] { return decode_text({"f.csv", "a\0b\0"s}); }) == doctest::Contains("f.csv: it holds NUL"));
    CHECK(error_of([] { return decode_text({"f.csv", "\xFF\xFE\x61\0b"s}); }) == doctest::Contains("damaged"));
}

TEST_CASE("a line on a live pipe is delivered before the next is written") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    LineReader reader(Input("/dev/fd/" + std::to_string(ends[0])));
    Output writer("/dev/fd/" + std::to_string(ends[1]));
    writer.write("1\n2");
    CHECK(reader.next()->text == "1\n");
    writer.write("3\r");
    CHECK(reader.next()->text == "23\n");
    for (const int end : ends) close(end);
}

TEST_CASE("an output appears only when committed, and leaves no litter") {
    const Shell shell;
    shell.ok("mkdir out; echo old >out/a; chmod 640 out/a");
    Output(shell.path("out/a")).write("abandoned");
    CHECK(shell.ok("ls -A out; cat out/a") == "a\nold\n");

    Output output(shell.path("out/a"));
    output.write("new\n");
    CHECK(shell.read("out/a") == "old\n");
    output.commit();
    CHECK(shell.ok("ls -A out; cat out/a; stat -c %a out/a") == "a\nnew\n640\n");
}

TEST_CASE("links are followed, dangling or not, and a loop of them is an error") {
    const Shell shell;
    shell.ok("ln -s deep/real link; ln -s loop loop");
    shell.write("link", "text");
    CHECK(shell.ok("test -L link; cat deep/real") == "text");
    CHECK(error_of([&] { shell.write("loop", ""); }) == doctest::Contains("loop: cannot write it"));
    CHECK(error_of([&] { shell.write("deep", ""); }) == doctest::Contains("Is a directory"));
}

TEST_CASE("the files of a numbered sequence are found") {
    const Shell shell;
    shell.ok("touch f0003.png f0010.png f7.png f0004.svg g0005.png");
    CHECK(NumberedName::parse(shell.path("f%04d.png"))->numbers_on_disk() == std::vector<std::size_t>{3, 10});
}

TEST_CASE("parallel work keeps its order, and reports the first error in that order") {
    std::vector<std::size_t> expected(500);
    std::iota(expected.begin(), expected.end(), 0);
    const auto fail_from_37 = [](std::size_t i) { return i < 37 ? i : throw Error(std::to_string(i)); };
    for (const int threads : {1, 2, 8}) {
        with_threads(threads, [&] {
            std::vector<std::size_t> seen;
            const auto keep = [&](std::size_t i) { seen.push_back(i); };
            ordered_map(
                500, [](std::size_t i) { return i; }, keep);
            CHECK(seen == expected);

            seen.clear();
            CHECK(error_of([&] { ordered_map(500, fail_from_37, keep); }) == "37");
            CHECK(seen.size() == 37);
            CHECK(error_of([&] { parallel_for(500, 1, [&](std::size_t i, std::size_t) { fail_from_37(i); }); }) ==
                  "37");
        });
    }
}

TEST_CASE("a pipeline that fails lets go of the items that were under way") {
    const auto item = std::make_shared<int>();
    const auto make = [&](std::size_t) { return std::shared_ptr(item); };
    const auto refuse = [](const std::shared_ptr<int>&) {
        std::this_thread::sleep_for(std::chrono::milliseconds(5)); // later items pile up meanwhile
        throw Error("no");
    };
    for (int round = 0; round < 10; ++round) CHECK(error_of([&] { ordered_map(100, make, refuse); }) == "no");
    CHECK(item.use_count() == 1);
}
