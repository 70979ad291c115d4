# tenscope_target(TARGET [COLD] FOLDER...) gives a target the project's warnings, and the sources in and below the
# folders. COLD is for code that has no loop over entries or pixels: it is optimized less, and so compiles faster.
function(tenscope_target target)
    cmake_parse_arguments(PARSE_ARGV 1 given COLD "" "")
    foreach(folder IN LISTS given_UNPARSED_ARGUMENTS)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${sources})
        # Parsing headers takes most of the time, so the presets compile each of these folders as one file. A subfolder
        # that is named after its parent becomes a file of its own.
        string(MAKE_C_IDENTIFIER ${target}_${folder} group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    if(given_COLD)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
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
