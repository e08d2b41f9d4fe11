add_layer(road PUBLIC draw PRIVATE pugixml::pugixml)
