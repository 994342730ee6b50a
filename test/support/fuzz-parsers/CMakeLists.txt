add_baton_tool(baton-fuzz-parsers BatonTuning BatonExecution)
