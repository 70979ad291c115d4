add_library(tenscope_ui STATIC)
tenscope_target(tenscope_ui figure workspace canvas panels tables shell)
set_target_properties(tenscope_ui PROPERTIES AUTOMOC ON)
target_compile_definitions(tenscope_ui PUBLIC QT_DISABLE_DEPRECATED_BEFORE=0x060400)
target_link_libraries(tenscope_ui PUBLIC tenscope::core Qt6::Widgets)
target_precompile_headers(tenscope_ui PRIVATE <QWidget> <QPainter> <filesystem> <stop_token> <opencv2/core/mat.hpp>)
qt_add_resources(tenscope_ui resources PREFIX / BASE ../resources
    FILES ../resources/chevron.png ../resources/style.qss ../resources/tenscope.png)
