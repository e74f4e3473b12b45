# find_package(wayfold) gives these targets:
#
#   wayfold::shared, wayfold::static
#   wayfold::wayfold   the shared library, or the static one if WAYFOLD_STATIC is on
#
# The libraries are those in lib/SYSTEM-ARCHITECTURE. WAYFOLD_PLATFORM can name another folder.

function(_wayfold_platform root result)
  string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
  string(REPLACE "darwin" "macos" system "${system}")
  # The processor is the host's unless the build is a cross build, so the others come first.
  if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    set(processor "${CMAKE_OSX_ARCHITECTURES}")
  elseif(CMAKE_CXX_COMPILER_ARCHITECTURE_ID)
    set(processor "${CMAKE_CXX_COMPILER_ARCHITECTURE_ID}")
  elseif(CMAKE_C_COMPILER_ARCHITECTURE_ID)
    set(processor "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
  else()
    set(processor "${CMAKE_SYSTEM_PROCESSOR}")
  endif()
  string(TOLOWER "${processor}" processor)
  string(REGEX REPLACE "^(amd64|x64)$" "x86_64" processor "${processor}")
  string(REGEX REPLACE "^arm64$" "aarch64" processor "${processor}")
  string(REGEX REPLACE "^armv7.*" "arm" processor "${processor}")
  if(EXISTS "${root}/lib/${system}-universal")
    set(processor universal)
  endif()
  set(${result} "${system}-${processor}" PARENT_SCOPE)
endfunction()

function(_wayfold_import root folder)
  include("${folder}/platform.cmake")
  file(GLOB shared "${folder}/libwayfold.so" "${folder}/libwayfold.dylib" "${folder}/wayfold.dll")
  file(GLOB import "${folder}/wayfold.dll.lib" "${folder}/libwayfold.dll.a")
  file(GLOB static "${folder}/libwayfold.a" "${folder}/wayfold.lib")

  add_library(wayfold::shared SHARED IMPORTED)
  set_target_properties(wayfold::shared PROPERTIES
    IMPORTED_LOCATION "${shared}"
    INTERFACE_INCLUDE_DIRECTORIES "${root}/include")
  if(import)
    set_target_properties(wayfold::shared PROPERTIES IMPORTED_IMPLIB "${import}")
  elseif(NOT APPLE)
    # Otherwise a program would hold the library's full path.
    set_target_properties(wayfold::shared PROPERTIES IMPORTED_NO_SONAME TRUE)
  endif()

  add_library(wayfold::static STATIC IMPORTED)
  set_target_properties(wayfold::static PROPERTIES
    IMPORTED_LOCATION "${static}"
    INTERFACE_INCLUDE_DIRECTORIES "${root}/include"
    INTERFACE_LINK_LIBRARIES "${_wayfold_system_libraries}")

  if(WAYFOLD_STATIC AND MSVC AND NOT static MATCHES "[.]lib$")
    message(FATAL_ERROR "The static library in ${folder} is for MinGW. Switch WAYFOLD_STATIC off.")
  endif()
  add_library(wayfold::wayfold INTERFACE IMPORTED)
  if(WAYFOLD_STATIC)
    target_link_libraries(wayfold::wayfold INTERFACE wayfold::static)
  else()
    target_link_libraries(wayfold::wayfold INTERFACE wayfold::shared)
  endif()
endfunction()

get_filename_component(_wayfold_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_wayfold_folder "${WAYFOLD_PLATFORM}")
if(NOT _wayfold_folder)
  _wayfold_platform("${_wayfold_root}" _wayfold_folder)
endif()
set(_wayfold_folder "${_wayfold_root}/lib/${_wayfold_folder}")

if(NOT EXISTS "${_wayfold_folder}/platform.cmake")
  set(wayfold_FOUND FALSE)
  set(wayfold_NOT_FOUND_MESSAGE
    "This SDK has no ${_wayfold_folder}. Set WAYFOLD_PLATFORM to one of the folders beside it.")
elseif(NOT TARGET wayfold::wayfold)
  _wayfold_import("${_wayfold_root}" "${_wayfold_folder}")
endif()
unset(_wayfold_root)
unset(_wayfold_folder)
