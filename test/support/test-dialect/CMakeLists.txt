add_library(BatonTestDialect MODULE TestDialect.cpp)
set_target_properties(BatonTestDialect PROPERTIES PREFIX "")
target_link_libraries(BatonTestDialect PRIVATE BatonTransforms)
