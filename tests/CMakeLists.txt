find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

find_path(QT_WIDGET_HEADERS qwidget.h HINTS ${Qt6Widgets_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)

# What all tests share, and what those that open the window need on top.
add_library(tenscope_test_support STATIC)
tenscope_target(tenscope_test_support OPTIMIZE -O1 support)
target_compile_definitions(tenscope_test_support PUBLIC
    TENSCOPE_PROGRAM="${PROJECT_BINARY_DIR}/tenscope"
    TENSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TENSCOPE_BINARY_DIR="${PROJECT_BINARY_DIR}"
    TENSCOPE_CXX_FLAGS="${CMAKE_CXX_FLAGS}"
    TENSCOPE_WIDGET_HEADERS="${QT_WIDGET_HEADERS}")
target_link_libraries(tenscope_test_support PUBLIC tenscope::core Qt6::Test rapidcheck)

add_library(tenscope_test_window STATIC)
tenscope_target(tenscope_test_window OPTIMIZE -O1 window)
target_link_libraries(tenscope_test_window PUBLIC tenscope_test_support tenscope_ui)
add_dependencies(tenscope_test_window tenscope)

# One program holds many classes, since linking each on its own would take longer than running them.
function(tenscope_test_program target support)
    add_executable(${target})
    tenscope_target(${target} ${ARGN})
    # clang-tidy needs what moc generates, and nothing else built, so moc does not wait for the libraries.
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    add_dependencies(moc_sources ${target}_autogen)
    # In a unity build, GCC takes each source for a header, and warns of its anonymous namespace.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_link_libraries(${target} PRIVATE ${support})

    # Each file NameTest.cpp holds the class of that name.
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${name} COMMAND ${target} ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${target})
    endforeach()
endfunction()

set_target_properties(tenscope_ui PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
add_custom_target(moc_sources DEPENDS tenscope_ui_autogen)

# The core's tests need no window, so the sanitizers can run them without building one.
tenscope_test_program(tenscope_core_tests tenscope_test_support core)
tenscope_test_program(tenscope_tests tenscope_test_window ui app)
target_compile_options(tenscope_core_tests PRIVATE -O0)
target_compile_options(tenscope_tests PRIVATE -O0)

# Apart from the tests, whose unoptimized copies of inline functions would otherwise replace the libraries' own.
tenscope_test_program(tenscope_bench tenscope_test_window bench)

# The clients run against the real program. The sender is also what gdb looks into.
add_executable(tenscope_sender)
tenscope_target(tenscope_sender clients)
target_include_directories(tenscope_sender PRIVATE ${PROJECT_SOURCE_DIR}/app/clients/cpp)
target_compile_options(tenscope_sender PRIVATE -O0 -g)
target_link_libraries(tenscope_sender PRIVATE tenscope::core)
set(TENSCOPE_TEST_PYTHON /usr/bin/python3 CACHE STRING "The Python that tests the clients, with NumPy, SciPy and pip")
foreach(name python native safety)
    add_test(NAME clients_${name} COMMAND ${TENSCOPE_TEST_PYTHON} -B -m unittest test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/clients)
    set_property(TEST clients_${name} PROPERTY ENVIRONMENT PYTHONPATH=${PROJECT_SOURCE_DIR}/app/clients/python
        TENSCOPE_PROGRAM=$<TARGET_FILE:tenscope> TENSCOPE_SENDER=$<TARGET_FILE:tenscope_sender>)
endforeach()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_sources(tenscope PRIVATE ui/QtHandOffs.cpp)
endif()
