#include "formats/zip_module.hpp"

#include <zip.h>

#include <algorithm>
#include <utility>

void* diorama_zip_open(const char* bytes, std::size_t size) {
    zip_source_t* const source = zip_source_buffer_create(bytes, size, 0, nullptr);
    if (source == nullptr) return nullptr;
    zip_t* const archive = zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (archive == nullptr) zip_source_free(source);
    return archive;
}

void diorama_zip_close(void* archive) {
    zip_discard(static_cast<zip_t*>(archive));
}

std::int64_t diorama_zip_size(void* archive, const char* name) {
    zip_stat_t facts{};
    if (zip_stat(static_cast<zip_t*>(archive), name, ZIP_FL_NOCASE, &facts) != 0) return -1;
    return static_cast<std::int64_t>(std::min<std::uint64_t>(facts.size, INT64_MAX));
}

bool diorama_zip_read(void* archive, const char* name, char* bytes, std::size_t size) {
    zip_file_t* const file = zip_fopen(static_cast<zip_t*>(archive), name, ZIP_FL_NOCASE);
    if (file == nullptr) return false;
    char beyond = 0; // the checksum is compared only by a read that meets the end
    const bool is_sound = std::cmp_equal(zip_fread(file, bytes, size), size) && zip_fread(file, &beyond, 1) == 0;
    zip_fclose(file);
    return is_sound;
}
