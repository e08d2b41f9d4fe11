add_layer(vision PUBLIC draw ${opencv_libraries})
