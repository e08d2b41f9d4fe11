#pragma once

#include <cstddef>
#include <cstdint>

/// libzip, behind a module because it loads OpenSSL.
extern "C" {

/// Null for bytes that are no ZIP file. They must outlive the archive.
void* diorama_zip_open(const char* bytes, std::size_t size);
void diorama_zip_close(void* archive);

/// The unpacked size of a member, whose name may differ in case. Negative if there is none.
std::int64_t diorama_zip_size(void* archive, const char* name);

/// Whether the member has exactly `size` sound bytes.
bool diorama_zip_read(void* archive, const char* name, char* bytes, std::size_t size);
}
