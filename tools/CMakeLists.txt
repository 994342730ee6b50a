add_subdirectory(baton)
add_subdirectory(baton-opt)
