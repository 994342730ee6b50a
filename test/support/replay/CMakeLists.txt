add_baton_tool(baton-replay BatonTuning)
