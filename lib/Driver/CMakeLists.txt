add_baton_library(BatonDriver BatonSchedule BatonExecution ${CMAKE_DL_LIBS})
