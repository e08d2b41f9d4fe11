# scripts/packages.txt names the Debian packages that hold these.
foreach(package CLI11 FastFloat fmt glm nlohmann_json pugixml simdjson spdlog TBB Threads tomlplusplus)
    find_package(${package} REQUIRED)
endforeach()

# Makes the target `system::NAME` for a library that comes without a CMake config.
function(find_system_library name header)
    find_library(${name}_LIBRARY NAMES ${name} REQUIRED)
    find_path(${name}_HEADERS ${header} PATH_SUFFIXES opencv4 REQUIRED)
    add_library(system::${name} UNKNOWN IMPORTED)
    set_target_properties(system::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_HEADERS})
endfunction()

find_system_library(exif libexif/exif-data.h)
find_system_library(gif gif_lib.h)
find_system_library(isal isa-l/igzip_lib.h)
find_system_library(jpeg jpeglib.h)
find_system_library(png png.h)
find_system_library(sleef sleef.h)
find_system_library(xxhash xxhash.h)
# Not imgcodecs: loading the 140 libraries behind it takes longer than most jobs.
find_system_library(opencv_core opencv2/core.hpp)
find_system_library(opencv_imgproc opencv2/imgproc.hpp)

find_package(PkgConfig REQUIRED)

# Makes the target `system::NAME` for a library that comes with a pkg-config file but no CMake package.
function(find_with_pkg_config name)
    pkg_check_modules(${name} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${ARGN})
    add_library(system::${name} ALIAS PkgConfig::${name})
endfunction()

find_with_pkg_config(magick GraphicsMagick)
find_with_pkg_config(rsvg librsvg-2.0)
find_with_pkg_config(webpdemux libwebpdemux libwebp)
