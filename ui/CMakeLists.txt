# Figures need no widgets, so the command line draws them as the window does.
find_package(GIF 5.1 REQUIRED)
add_library(tenscope_figure STATIC)
tenscope_target(tenscope_figure figure)
target_compile_definitions(tenscope_figure PUBLIC QT_DISABLE_DEPRECATED_BEFORE=0x060400)
target_link_libraries(tenscope_figure PUBLIC tenscope::core Qt6::Gui PRIVATE Qt6::Svg GIF::GIF)

# CMake hands these folders to moc, which would parse the standard library again for each class, and has no use for it.
list(FILTER CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES EXCLUDE REGEX "/c\\+\\+")

add_library(tenscope_ui STATIC)
tenscope_target(tenscope_ui OPTIMIZE -Og workspace+widgets+canvas+panels+tables+shell)
set_target_properties(tenscope_ui PROPERTIES AUTOMOC ON)
target_link_libraries(tenscope_ui PUBLIC tenscope_figure Qt6::Widgets)
qt_add_resources(tenscope_ui resources PREFIX / BASE ../resources
    FILES ../resources/chevron.png ../resources/style.qss ../resources/tenscope.png)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(tenscope_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})
