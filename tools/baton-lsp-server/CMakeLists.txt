add_baton_tool(baton-lsp-server BatonSchedule)
