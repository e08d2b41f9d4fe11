#include "envsim/trace/logs/decompress.hpp"

#include "base/io/module.hpp"

#include <utility>

namespace diorama::envsim {

Ending decompress(Codec codec, const std::function<std::string_view()>& next,
                  const std::function<void(std::string_view)>& write) {
    constexpr Module module{"decompress", "reading a compressed log", "liblz4-1, libzstd1 or libbz2-1.0"};
    static Decompress* const function = module.function<Decompress>("diorama_decompress");
    return function(codec, next, write);
}

Ending decompress_into(Codec codec, std::string_view packed, std::string& plain) {
    const auto append = [&](std::string_view bytes) {
        chunk_limit.enforce(static_cast<double>(plain.size() + bytes.size()));
        plain += bytes;
    };
    return decompress(
        codec, [&] { return std::exchange(packed, {}); }, append);
}

} // namespace diorama::envsim
