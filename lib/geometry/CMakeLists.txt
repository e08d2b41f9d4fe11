add_layer(geometry PUBLIC base glm::glm)
