// seeds: tests/vision/samples/*
#include "fuzz/fuzz.hpp"
#include "vision/decode.hpp"

void diorama::testing::fuzz(Document document) {
    static_cast<void>(decode_image(document));
}
