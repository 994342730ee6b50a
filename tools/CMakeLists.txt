add_subdirectory(baton)
add_subdirectory(baton-opt)
add_subdirectory(baton-lsp-server)
