add_layer(maze PUBLIC vision)
