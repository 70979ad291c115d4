include(TenscopeDependencies)

add_library(tenscope_core STATIC $<TARGET_OBJECTS:tenscope_core_cold>)
add_library(tenscope::core ALIAS tenscope_core)
tenscope_target(tenscope_core base+platform+tensor+generate io ops analysis render+lab
    io/graphs+io/solvers+io/tables+io/matlab+io/weights+io/hdf5+io/message)

add_library(tenscope_core_cold OBJECT)
tenscope_target(tenscope_core_cold OPTIMIZE -O1 source+recipe+api)

foreach(target tenscope_core tenscope_core_cold)
    # So that it can be linked into a shared library, such as a Python module. No function is meant to be interposed.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${forwarding_headers}>")
    # A fused multiply-add rounds differently, and a seed must give the same tensor on every processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
    target_link_libraries(${target}
        PUBLIC Eigen3::Eigen tenscope::opencv $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
        PRIVATE TBB::tbb fmt::fmt LibArchive::LibArchive tenscope::muparser tenscope::isal
            tenscope::metis PNG::PNG)
endforeach()
# GCC stops inlining once a large file has grown by 40 %, which in a unity build leaves calls in the hottest loops.
target_compile_options(tenscope_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)
