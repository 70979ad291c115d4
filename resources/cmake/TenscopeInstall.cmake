# What `cmake --install` and the package hold.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(DIRECTORY ${forwarding_headers}/core DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tenscope)
foreach(header IN LISTS public_headers)
    cmake_path(GET header PARENT_PATH folder)
    install(FILES core/${header}.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tenscope/core/${folder})
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tenscope)
set_target_properties(tenscope_core PROPERTIES EXPORT_NAME core)
install(TARGETS tenscope_core EXPORT tenscopeTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tenscope)
install(EXPORT tenscopeTargets NAMESPACE tenscope:: DESTINATION ${package_folder})
write_basic_package_version_file(tenscopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    resources/cmake/tenscopeConfig.cmake
    resources/cmake/TenscopeDependencies.cmake
    ${PROJECT_BINARY_DIR}/tenscopeConfigVersion.cmake
    DESTINATION ${package_folder})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET tenscope-hdf5)
    install(TARGETS tenscope-hdf5)
endif()

if(NOT TENSCOPE_GUI)
    return()
endif()

set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS tenscope)
install(FILES resources/tenscope.png DESTINATION ${share}/icons/hicolor/128x128/apps)
install(FILES resources/desktop/tenscope.desktop DESTINATION ${share}/applications)
install(FILES resources/desktop/tenscope.xml DESTINATION ${share}/mime/packages)
install(FILES resources/desktop/tenscope.thumbnailer DESTINATION ${share}/thumbnailers)
install(FILES resources/desktop/org.tenscope.tenscope.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES resources/desktop/tenscope.bash DESTINATION ${share}/bash-completion/completions RENAME tenscope)

# The clients. The Python one is installed where Debian's Python finds it, and as a folder for pip.
set(TENSCOPE_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the Python client is installed, below the prefix")
set(python_files FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN *.toml REGEX "/(__pycache__|build|.*egg-info)$" EXCLUDE)
install(DIRECTORY app/clients/python/tenscope DESTINATION ${TENSCOPE_PYTHON_DIR} ${python_files})
install(DIRECTORY app/clients/python DESTINATION ${share}/tenscope ${python_files})
install(FILES app/clients/gdb/tenscope_gdb.py DESTINATION ${share}/tenscope)
install(FILES app/clients/cpp/tenscope_send.h TYPE INCLUDE)

install(FILES ${PROJECT_BINARY_DIR}/tenscope.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tenscope project")
set(CPACK_PACKAGE_DESCRIPTION "Tenscope opens sparse tensors of any order, draws their patterns and slices,
compares and checks them, tunes generators, and exports figures.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins, fonts-inter, fonts-dejavu-core")
# Only a program that links the library needs these, and only the Python client NumPy.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
    libopencv-core-dev libopencv-imgproc-dev libeigen3-dev libtbb-dev libisal-dev libarchive-dev libfmt-dev
    libmuparser-dev libmetis-dev nlohmann-json3-dev libpng-dev python3-numpy)
include(CPack)
