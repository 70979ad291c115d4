find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

find_path(QT_WIDGET_HEADERS qwidget.h HINTS ${Qt6Widgets_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)

# One program holds many classes, since linking each on its own would take longer than running them.
function(tenscope_test_program target)
    add_executable(${target})
    tenscope_target(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    # In a unity build, GCC takes each source for a header, and warns of its anonymous namespace.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_link_libraries(${target} PRIVATE tenscope_test_support)
    add_dependencies(${target} tenscope)
endfunction()

add_library(tenscope_test_support STATIC)
tenscope_target(tenscope_test_support support)
target_compile_definitions(tenscope_test_support PUBLIC
    TENSCOPE_PROGRAM="$<TARGET_FILE:tenscope>"
    TENSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TENSCOPE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    TENSCOPE_CXX_FLAGS="${CMAKE_CXX_FLAGS}"
    TENSCOPE_WIDGET_HEADERS="${QT_WIDGET_HEADERS}")
target_link_libraries(tenscope_test_support PUBLIC tenscope_ui Qt6::Test rapidcheck)

tenscope_test_program(tenscope_tests core ui app)
target_compile_options(tenscope_tests PRIVATE -O0)
target_precompile_headers(tenscope_tests PRIVATE <QTest> <filesystem> <random> <stop_token> <opencv2/core/mat.hpp>)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_sources(tenscope PRIVATE ui/QtHandOffs.cpp)
endif()

# Apart from the tests, whose unoptimized copies of inline functions would otherwise replace the libraries' own.
tenscope_test_program(tenscope_bench bench)

# Each file NameTest.cpp holds the class of that name.
get_target_property(sources tenscope_tests SOURCES)
list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME ${name} COMMAND tenscope_tests ${name})
endforeach()

# clang-tidy needs what moc generates, and nothing else built. These targets would otherwise wait for the libraries.
set_target_properties(tenscope_ui tenscope_tests tenscope_bench PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
add_custom_target(moc_sources DEPENDS tenscope_ui_autogen tenscope_tests_autogen tenscope_bench_autogen)
