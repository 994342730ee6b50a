add_baton_tool(baton-lsp-server BatonSchedule ${CMAKE_DL_LIBS})
