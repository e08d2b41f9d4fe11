add_layer(extract PUBLIC vision)
