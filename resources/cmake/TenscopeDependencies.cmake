# Finds what the core library needs. Those that come without a CMake package get a target here.
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE) # 3.4 or later. Eigen 5 would reject a request for 3.4.

# Debian ships OpenCVConfig.cmake only with all of OpenCV, which is 490 MB more than the two modules used here.
add_library(tenscope::opencv INTERFACE IMPORTED)
find_package(OpenCV QUIET COMPONENTS core imgproc)
if(OpenCV_FOUND)
    target_link_libraries(tenscope::opencv INTERFACE opencv_core opencv_imgproc)
else()
    find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv5 opencv4 REQUIRED)
    find_library(OPENCV_CORE_LIBRARY opencv_core REQUIRED)
    find_library(OPENCV_IMGPROC_LIBRARY opencv_imgproc REQUIRED)
    target_include_directories(tenscope::opencv INTERFACE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(tenscope::opencv INTERFACE ${OPENCV_IMGPROC_LIBRARY} ${OPENCV_CORE_LIBRARY})
endif()

add_library(tenscope::isal INTERFACE IMPORTED)
find_path(ISAL_INCLUDE_DIR isa-l/igzip_lib.h REQUIRED)
find_library(ISAL_LIBRARY isal REQUIRED)
target_include_directories(tenscope::isal INTERFACE ${ISAL_INCLUDE_DIR})
target_link_libraries(tenscope::isal INTERFACE ${ISAL_LIBRARY})

add_library(tenscope::metis INTERFACE IMPORTED)
find_path(METIS_INCLUDE_DIR metis.h REQUIRED)
find_library(METIS_LIBRARY metis REQUIRED)
target_include_directories(tenscope::metis INTERFACE ${METIS_INCLUDE_DIR})
target_link_libraries(tenscope::metis INTERFACE ${METIS_LIBRARY})

add_library(tenscope::muparser INTERFACE IMPORTED)
find_path(MUPARSER_INCLUDE_DIR muParser.h REQUIRED)
find_library(MUPARSER_LIBRARY muparser REQUIRED)
target_include_directories(tenscope::muparser INTERFACE ${MUPARSER_INCLUDE_DIR})
target_link_libraries(tenscope::muparser INTERFACE ${MUPARSER_LIBRARY})
