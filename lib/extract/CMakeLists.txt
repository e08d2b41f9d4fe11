find_package(yaml-cpp REQUIRED)
add_layer(extract PUBLIC vision)
# The target has had a namespace since yaml-cpp 0.8.
add_module(extract yaml input/yaml_module.cpp $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
