add_baton_tool(baton BatonSchedule
  $<TARGET_NAME_IF_EXISTS:BatonExecution> $<TARGET_NAME_IF_EXISTS:BatonTuning>)
set_source_files_properties(Main.cpp TuneKey.cpp
  PROPERTIES COMPILE_DEFINITIONS BATON_VERSION="${PROJECT_VERSION}")
