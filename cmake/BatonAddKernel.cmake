# baton_add_kernel(<target> PAYLOAD <file> [SCHEDULE <file>] [ENTRY <function>] [NAME <identifier>]
#                  [CPU <name>] [THREADS <count>] [INCLUDES <path>...] [SET <name=value>...]
#                  [FLAGS <flag>...] [DEPENDS <file or target>...])
#
# Compiles a payload into a static library. What links <target> can include "<target>.h".
function(baton_add_kernel target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PAYLOAD;SCHEDULE;ENTRY;NAME;CPU;THREADS"
                        "INCLUDES;SET;FLAGS;DEPENDS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "baton_add_kernel: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(arg_KEYWORDS_MISSING_VALUES MATCHES "PAYLOAD|SCHEDULE|ENTRY|NAME|CPU|THREADS")
    message(FATAL_ERROR "baton_add_kernel: ${CMAKE_MATCH_0} needs a value")
  elseif(NOT DEFINED arg_PAYLOAD)
    message(FATAL_ERROR "baton_add_kernel: PAYLOAD is required")
  endif()

  cmake_path(ABSOLUTE_PATH arg_PAYLOAD)
  set(flags ${arg_PAYLOAD})
  set(inputs ${arg_PAYLOAD})
  if(DEFINED arg_SCHEDULE)
    cmake_path(ABSOLUTE_PATH arg_SCHEDULE)
    list(APPEND flags -s ${arg_SCHEDULE})
    list(APPEND inputs ${arg_SCHEDULE})
  endif()
  foreach(keyword ENTRY NAME CPU THREADS SET)
    string(TOLOWER ${keyword} flag)
    list(TRANSFORM arg_${keyword} PREPEND --${flag}= OUTPUT_VARIABLE values)
    list(APPEND flags ${values})
  endforeach()
  set(libraries ${Baton_SCRIPT_DIR})
  foreach(path IN LISTS arg_INCLUDES)
    cmake_path(ABSOLUTE_PATH path)
    list(APPEND flags -I${path})
    list(APPEND libraries ${path})
  endforeach()
  foreach(path IN LISTS libraries)
    if(IS_DIRECTORY ${path})
      file(GLOB_RECURSE path CONFIGURE_DEPENDS ${path}/*.mlir)
    endif()
    list(APPEND inputs ${path})
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.baton)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${folder}/${target}.o ${folder}/${target}.h
    COMMAND Baton::baton compile ${flags} ${arg_FLAGS} -o ${folder}/${target}.o
    DEPENDS Baton::baton ${inputs} ${arg_DEPENDS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Compiling kernel ${target}"
    VERBATIM)
  add_library(${target} STATIC ${folder}/${target}.o ${folder}/${target}.h)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
  target_link_libraries(${target} INTERFACE m)
  if(CMAKE_C_COMPILER_LOADED)
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C)
  else()
    set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  if(arg_THREADS GREATER 1)
    # The code calls LLVM's runtime, whichever OpenMP the project's compiler has.
    find_library(Baton_OPENMP_LIBRARY libomp.so.5 HINTS ${Baton_LLVM_LIBRARY_DIR} REQUIRED)
    target_link_libraries(${target} INTERFACE ${Baton_OPENMP_LIBRARY})
  endif()
endfunction()
