#pragma once

#include "base/error.hpp"
#include "base/text/text_input.hpp"

#include <cstddef>
#include <cstdint>

namespace diorama::testing {

/// Each target defines this: it hands the file to a parser, which may refuse it with Error but fail in no other way.
/// A comment `// seeds: GLOB...` in the target names the samples that scripts/fuzz starts it from.
void fuzz(Document document);

} // namespace diorama::testing

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming): libFuzzer's entry, one to a program
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try {
        diorama::testing::fuzz({.name = "fuzz", .bytes = std::string(bytes, bytes + size)});
    } catch (const diorama::Error&) {
        // A refusal is a right answer.
    }
    return 0;
}
