find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# One program holds all test classes, since linking each on its own would take longer than running them.
add_executable(tenscope_tests)
tenscope_target(tenscope_tests support core ui app bench)
set_target_properties(tenscope_tests PROPERTIES AUTOMOC ON)
# In a unity build, GCC takes each source for a header, and warns of its anonymous namespace.
target_compile_options(tenscope_tests PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
find_path(QT_WIDGET_HEADERS qwidget.h HINTS ${Qt6Widgets_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
target_compile_definitions(tenscope_tests PRIVATE
    TENSCOPE_PROGRAM="$<TARGET_FILE:tenscope>"
    TENSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TENSCOPE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    TENSCOPE_CXX_FLAGS="${CMAKE_CXX_FLAGS}"
    TENSCOPE_WIDGET_HEADERS="${QT_WIDGET_HEADERS}")
target_link_libraries(tenscope_tests PRIVATE tenscope_ui Qt6::Test rapidcheck)
target_precompile_headers(tenscope_tests PRIVATE <QTest> <filesystem> <random> <stop_token> <opencv2/core/mat.hpp>)
add_dependencies(tenscope_tests tenscope)

# Each file NameTest.cpp holds the class of that name.
get_target_property(sources tenscope_tests SOURCES)
list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND tenscope_tests ${name})
endforeach()

# clang-tidy needs what moc generates, and nothing else built. These targets would otherwise wait for the libraries.
set_target_properties(tenscope_ui tenscope_tests PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
add_custom_target(moc_sources DEPENDS tenscope_ui_autogen tenscope_tests_autogen)
