# Gives a target the project's warnings, and the sources in the named folders.
function(tenscope_target target)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${sources})
        # Parsing headers takes most of the time, so the presets compile each folder as one file.
        string(MAKE_C_IDENTIFIER ${target}_${folder} group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    # Also within another project, so that it gets what the tests have seen.
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    endif()
    # The lint preset goes further, and sets a batch size that makes each target one file.
    if(NOT DEFINED CMAKE_UNITY_BUILD_BATCH_SIZE)
        set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    endif()
    # With -Wrestrict, GCC 12 finds overlaps that are not there inside std::string.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
        "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-restrict>"
        $<$<BOOL:${TENSCOPE_WERROR}>:-Werror>)
endfunction()
