add_layer(plant PUBLIC draw)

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
