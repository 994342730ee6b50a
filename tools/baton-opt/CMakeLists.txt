add_baton_tool(baton-opt BatonTransformOps)
