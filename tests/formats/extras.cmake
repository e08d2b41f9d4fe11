target_link_libraries(test_formats PRIVATE GIF::GIF) # an independent reader of what we write
