add_layer(base PUBLIC fmt::fmt FastFloat::fast_float
               PRIVATE Iconv::Iconv simdjson::simdjson TBB::tbb Threads::Threads system::sleef system::xxhash
                       ${CMAKE_DL_LIBS})
set_source_files_properties(io/module.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_MODULE_FOLDER="${module_folder}")
