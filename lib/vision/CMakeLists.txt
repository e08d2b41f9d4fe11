add_layer(vision PUBLIC draw system::opencv_core system::opencv_imgproc)
