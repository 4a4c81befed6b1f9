# A user's project. It gets Impulse from GIT_URL or from FOLDER if one is set, and else as an installed package.
cmake_minimum_required(VERSION 3.22...4.0)
set(LANGUAGES CXX CACHE STRING "The project's languages; its sources are in the last")
project(consumer LANGUAGES ${LANGUAGES})
list(GET LANGUAGES -1 language)
include(CTest) # its own BUILD_TESTING must not switch on Impulse's tests

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(impulse GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(impulse)
elseif(FOLDER)
  add_subdirectory(${FOLDER} impulse)
else()
  find_package(impulse ${REQUEST} REQUIRED)
  find_package(impulse REQUIRED) # as a second dependency of the project would
endif()

if(TARGET impulse)
  get_directory_property(targets DIRECTORY ${impulse_SOURCE_DIR} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${impulse_SOURCE_DIR} SUBDIRECTORIES)
  if(NOT targets STREQUAL "impulse" OR folders)
    message(FATAL_ERROR "Impulse added more than its library: ${targets} ${folders}")
  endif()
endif()

foreach(program main version)
  add_executable(${program} ${program}.cpp)
  set_source_files_properties(${program}.cpp PROPERTIES LANGUAGE ${language})
  target_link_libraries(${program} PRIVATE impulse::impulse)
endforeach()

if(TARGET impulse::mpi)
  add_executable(ranks ranks.cpp)
  target_link_libraries(ranks PRIVATE impulse::mpi)
endif()
