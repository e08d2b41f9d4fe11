# A folder of lib/ is a library. It may include only the folders that it links: a test in tests/product holds that.
function(add_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} ${ARGN})
endfunction()

add_layer(base PUBLIC fmt::fmt FastFloat::fast_float
               PRIVATE simdjson::simdjson TBB::tbb Threads::Threads system::sleef system::xxhash)
add_layer(geometry PUBLIC base glm::glm)
add_layer(formats PUBLIC geometry
                  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson system::gif system::isal)
add_layer(draw PUBLIC formats)
add_layer(vision PUBLIC draw system::opencv_core system::opencv_imgproc
                 PRIVATE system::exif system::jpeg system::leptonica)

add_layer(extract PUBLIC vision)
add_layer(maze PUBLIC vision)
add_layer(road PUBLIC draw PRIVATE pugixml::pugixml)
add_layer(envsim PUBLIC draw PRIVATE simdjson::simdjson)
add_layer(wire PUBLIC draw)
add_layer(plant PUBLIC draw)

add_layer(cli PUBLIC draw PRIVATE CLI11::CLI11 spdlog::spdlog tomlplusplus::tomlplusplus)
set_source_files_properties(cli/command.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")

# The built-in species are the files of data/species, as rows of {"name", "text"}.
file(GLOB species_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/species/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${species_files})
set(species_rows "")
foreach(path ${species_files})
    cmake_path(GET path STEM name)
    file(READ ${path} text)
    string(APPEND species_rows "{\"${name}\", R\"json(${text})json\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/species_files.inc CONTENT "@species_rows@" @ONLY)
target_include_directories(plant PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
