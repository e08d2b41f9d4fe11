cmake_minimum_required(VERSION 3.25)
project(diorama VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Six command-line tools for courses, mazes, drone scenes, wireframes and trees")

option(DIORAMA_TESTS "Build the tests" ON)
option(DIORAMA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DIORAMA_FUZZ "Build the libFuzzer targets (needs clang)" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(lib)
add_subdirectory(apps)
include(cmake/install.cmake)
if(DIORAMA_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
