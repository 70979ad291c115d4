# Only the fuzz preset links it. Elsewhere it is compiled, so that it keeps up with the library.
if(TENSCOPE_FUZZ)
    add_executable(tenscope_fuzz)
    target_link_options(tenscope_fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(tenscope_fuzz OBJECT)
endif()
tenscope_target(tenscope_fuzz .)
target_link_libraries(tenscope_fuzz PRIVATE tenscope::core)
