// seeds: tests/vision/samples/*
#include "fuzz/fuzz.hpp"
#include "vision/decode.hpp"

void diorama::testing::fuzz(Document document) {
    const Document file = std::move(document);
    static_cast<void>(decode_image(file));
}
