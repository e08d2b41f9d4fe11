find_package(BZip2 REQUIRED)
find_with_pkg_config(sqlite sqlite3)
find_with_pkg_config(lz4 liblz4)
find_with_pkg_config(zstd libzstd)

add_layer(envsim PUBLIC draw PRIVATE simdjson::simdjson system::isal)
add_module(envsim decompress trace/logs/decompress_module.cpp BZip2::BZip2 system::lz4 system::zstd)
add_module(envsim sqlite trace/ros/sqlite_module.cpp system::sqlite)
