add_baton_library(BatonSchedule BatonTransformOps ${CMAKE_DL_LIBS})
