# `./dev arm64` builds and runs these two. InstallTest builds the first against the installed library.
foreach(name Program Generate)
    add_executable(released${name} EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(released${name} PRIVATE tenscope::core)
endforeach()
