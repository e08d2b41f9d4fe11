add_layer(formats PUBLIC geometry
                  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson pugixml::pugixml
                          system::exif system::gif system::isal system::jpeg system::leptonica)
include(model/read/libraries.cmake)
