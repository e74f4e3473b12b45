# Read by wayfold-config.cmake: what the static library in this folder needs.
set(_wayfold_system_libraries @SYSTEM_LIBRARIES@)
string(REGEX REPLACE "(^|;)-l" "\\1" _wayfold_system_libraries "${_wayfold_system_libraries}")
