# The libraries that the readers of models need. Few files need them, so each is in a module.
find_package(draco REQUIRED)
find_with_pkg_config(zip libzip)
find_package(meshoptimizer REQUIRED)
add_module(formats meshes model/read/gltf/compression_module.cpp draco::draco meshoptimizer::meshoptimizer)
add_module(formats zip zip_module.cpp system::zip)
