add_layer(road PUBLIC draw)
