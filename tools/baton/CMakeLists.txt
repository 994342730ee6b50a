add_baton_tool(baton BatonDebug BatonTuning)
