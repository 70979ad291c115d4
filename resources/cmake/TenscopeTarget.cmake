# tenscope_target(TARGET [OPTIMIZE LEVEL] GROUP...) gives a target the project's warnings, and the sources in and below some
# folders. A group is a folder, or several with + between them. Headers and their templates take most of the time, so
# the presets compile each group as one file. OPTIMIZE lowers the level of a release build, which compiles much faster:
# use it for code that has no hot loop over entries or pixels.
function(tenscope_target target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" OPTIMIZE "")
    foreach(group IN LISTS given_UNPARSED_ARGUMENTS)
        string(REPLACE + ";" folders ${group})
        list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
        list(TRANSFORM folders APPEND /*.h)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns} ${folders})
        target_sources(${target} PRIVATE ${sources})
        string(MAKE_C_IDENTIFIER ${target}_${group} group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    if(given_OPTIMIZE)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${given_OPTIMIZE}>)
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
