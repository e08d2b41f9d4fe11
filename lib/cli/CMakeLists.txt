# spdlog is compiled in, since every library that is loaded adds to the start of every job.
add_layer(cli PUBLIC draw PRIVATE CLI11::CLI11 spdlog::spdlog_header_only tomlplusplus::tomlplusplus)
set_source_files_properties(command.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_VERSION="${PROJECT_VERSION}")
