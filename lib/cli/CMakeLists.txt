add_layer(cli PUBLIC draw PRIVATE CLI11::CLI11 spdlog::spdlog tomlplusplus::tomlplusplus)
set_source_files_properties(command.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
