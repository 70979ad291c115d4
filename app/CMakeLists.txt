find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(tenscope)
tenscope_target(tenscope .)
set_target_properties(tenscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(tenscope PRIVATE TENSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tenscope PRIVATE tenscope_ui CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
