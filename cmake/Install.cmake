# Installs all but the targets, which install themselves, and describes the Debian package.
# The layout is fixed, and is the build tree's: the tools find the scripts from their own path.

set(scripts share/baton/transform-scripts)
install(DIRECTORY ${Baton_SCRIPT_DIR}/ DESTINATION ${scripts} FILES_MATCHING PATTERN *.mlir)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/baton DESTINATION include
        FILES_MATCHING PATTERN *.h PATTERN *.inc PATTERN CMakeFiles EXCLUDE)
install(DIRECTORY docs examples DESTINATION share/doc/baton
        REGEX "/(docs|examples)/CMakeLists.txt$|/(build[^/]*|__pycache__)$" EXCLUDE)
install(FILES README.md DESTINATION share/doc/baton)
install(FILES LICENSE DESTINATION share/doc/baton RENAME copyright)

include(CMakePackageConfigHelpers)
set(package lib/cmake/baton)
set(generated ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/BatonConfig.cmake.in ${generated}/BatonConfig.cmake
                              INSTALL_DESTINATION ${package} PATH_VARS scripts)
write_basic_package_version_file(${generated}/BatonConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/BatonConfig.cmake ${generated}/BatonConfigVersion.cmake
              cmake/BatonAddKernel.cmake cmake/BatonTablegen.cmake DESTINATION ${package})
install(EXPORT BatonTools NAMESPACE Baton:: DESTINATION ${package})
install(EXPORT BatonLibraries NAMESPACE Baton:: DESTINATION ${package})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME baton)
  set(CPACK_PACKAGE_CONTACT "The Baton project")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Scripted scheduling with MLIR's transform dialect")
  set(CPACK_PACKAGE_DESCRIPTION
      "Transform ops, a library of schedules, and tools that apply, check, compile\nand tune them.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  # dpkg-shlibdeps is slow on libraries this large, and misses libllvm. The C and C++ runtimes
  # must be no older than the ones here.
  execute_process(COMMAND dpkg-query --show "--showformat=\${Package} (>= \${source:Upstream-Version});"
                          libc6 libgcc-s1 libstdc++6
                  OUTPUT_VARIABLE runtimes ERROR_QUIET)
  set(llvm ${LLVM_VERSION_MAJOR})
  set(recent "(>= 1:${LLVM_PACKAGE_VERSION}~)")
  # `baton compile` runs the linker, and kernels with threads load libomp.so.5.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${runtimes} "libllvm${llvm} ${recent}"
         "libmlir-${llvm} ${recent}" lld-${llvm} libomp-${llvm}-dev)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libmlir-${llvm}-dev, llvm-${llvm}-dev, mlir-${llvm}-tools")
  include(CPack)
endif()
