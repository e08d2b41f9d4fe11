add_layer(draw PUBLIC formats)
