add_layer(envsim PUBLIC draw PRIVATE simdjson::simdjson)
