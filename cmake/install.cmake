include(GNUInstallDirs)

get_property(tools DIRECTORY apps PROPERTY BUILDSYSTEM_TARGETS)
install(TARGETS ${tools})

# Each tool prints its own manual page and completions, from the table that it parses its options with.
set(share ${PROJECT_BINARY_DIR}/share)
function(generate tool what path)
    cmake_path(GET path PARENT_PATH folder)
    add_custom_command(OUTPUT ${share}/${path} DEPENDS ${tool} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${share}/${folder}
        COMMAND ${tool} --generate ${what} > ${share}/${path})
    target_sources(manuals PRIVATE ${share}/${path})
endfunction()

add_custom_target(manuals ALL)
foreach(tool ${tools})
    generate(${tool} man man/man1/${tool}.1)
    generate(${tool} bash bash-completion/completions/${tool})
    generate(${tool} zsh zsh/vendor-completions/_${tool})
    generate(${tool} fish fish/vendor_completions.d/${tool}.fish)
endforeach()
install(DIRECTORY ${share}/ TYPE DATA)

install(DIRECTORY data docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama USE_SOURCE_PERMISSIONS
        PATTERN out EXCLUDE PATTERN golden EXCLUDE PATTERN .snakemake EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/diorama)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The diorama authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # the dependencies are read off the programs and the modules
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "course-extract, course-mesh, maze-solve, envsim-query, wire-render and
plant-grow are joined by files, for shell pipelines and batch jobs.")
include(CPack)
