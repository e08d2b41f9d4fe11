add_layer(wire PUBLIC draw)
