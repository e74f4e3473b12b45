# Builds the examples against the SDK: cmake -S examples -B build -DCMAKE_PREFIX_PATH=THE_SDK
cmake_minimum_required(VERSION 3.16)
project(wayfold_examples C CXX)

option(WAYFOLD_STATIC "Link Wayfold's static library" OFF)
find_package(wayfold REQUIRED)

add_executable(game_loop game_loop.cpp)
target_compile_features(game_loop PRIVATE cxx_std_17)
target_link_libraries(game_loop PRIVATE wayfold::wayfold)

add_executable(crowd crowd.c)
target_link_libraries(crowd PRIVATE wayfold::wayfold $<$<BOOL:${UNIX}>:m>)

# Windows looks for a library beside the program.
if(WIN32 AND NOT WAYFOLD_STATIC)
  add_custom_command(TARGET game_loop POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:wayfold::shared>" "$<TARGET_FILE_DIR:game_loop>")
endif()
