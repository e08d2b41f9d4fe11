find_package(doctest REQUIRED)

# Tests spend their time in the libraries, so optimising their own code would only slow the build.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC doctest::doctest base)
set_source_files_properties(support/shell.cpp PROPERTIES COMPILE_DEFINITIONS
    "DIORAMA_BUILD=\"${PROJECT_BINARY_DIR}\";DIORAMA_SOURCE=\"${PROJECT_SOURCE_DIR}\"")

# The files of a folder make one doctest program.
function(add_suite folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE test_support ${ARGN})
    add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

foreach(layer base geometry formats draw vision extract maze road envsim wire plant cli)
    add_suite(${layer} ${layer})
endforeach()
target_link_libraries(test_vision PRIVATE system::png) # an independent writer of every kind of PNG
add_suite(apps formats)
add_suite(product formats)

# Every build compiles the fuzz targets, so that they cannot go stale.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
foreach(source ${fuzz_sources})
    cmake_path(GET source STEM name)
    if(DIORAMA_FUZZ)
        add_executable(${name} ${source})
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${source})
    endif()
    target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE extract maze road envsim wire plant cli)
endforeach()
