# find_package(tenscope) gives the static library tenscope::core.
if(NOT TARGET tenscope::core)
    include(${CMAKE_CURRENT_LIST_DIR}/TenscopeDependencies.cmake)
    include(${CMAKE_CURRENT_LIST_DIR}/tenscopeTargets.cmake)
endif()
