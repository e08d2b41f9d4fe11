add_layer(formats PUBLIC geometry
                  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson pugixml::pugixml
                          system::exif system::isal JPEG::JPEG)
add_module(formats magick image/magick_module.cpp system::magick)
add_module(formats webp image/webp_module.cpp system::webpdemux)
add_module(formats svg image/svg_module.cpp system::rsvg pugixml::pugixml glm::glm)
include(model/read/libraries.cmake)
