include(TenscopeDependencies)

add_library(tenscope_core STATIC)
add_library(tenscope::core ALIAS tenscope_core)
tenscope_target(tenscope_core base tensor ops io io/bytes io/text io/binary generate analysis render recipe lab)

target_compile_features(tenscope_core PUBLIC cxx_std_20)
target_include_directories(tenscope_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# A fused multiply-add rounds differently, and a seed must give the same tensor on every processor.
target_compile_options(tenscope_core PRIVATE -ffp-contract=off)
# GCC stops inlining once a large file has grown by 40 %, which in a unity build leaves calls in the hottest loops.
target_compile_options(tenscope_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
target_link_libraries(tenscope_core
    PUBLIC Eigen3::Eigen tenscope::opencv
    PRIVATE TBB::tbb fmt::fmt nlohmann_json::nlohmann_json LibArchive::LibArchive tenscope::muparser tenscope::isal tenscope::random123)
