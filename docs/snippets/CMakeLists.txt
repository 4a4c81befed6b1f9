# The programs that the docs' snippets are cut from.
impulse_add_program(impulse_first_program programs/first.cpp)
impulse_add_test(docs.first_program COMMAND $<TARGET_FILE:impulse_first_program>)

if(IMPULSE_BACKEND STREQUAL "cuda")
  impulse_add_program(impulse_own_capture programs/own_capture.cu)
  impulse_add_test(docs.own_capture COMMAND $<TARGET_FILE:impulse_own_capture>)
elseif(IMPULSE_BACKEND STREQUAL "hip")
  impulse_add_program(impulse_hip_errors programs/hip_errors.cpp)
  target_link_libraries(impulse_hip_errors PRIVATE Catch2::Catch2WithMain)
  impulse_add_test(docs.hip_errors COMMAND $<TARGET_FILE:impulse_hip_errors>)
elseif(IMPULSE_BACKEND STREQUAL "cpu" AND NOT IMPULSE_SANITIZERS)
  set(CMAKE_CXX_FLAGS_RELEASE -O0) # their inputs are a few elements long
  file(GLOB sources CONFIGURE_DEPENDS guides/*.cpp reference/*.cpp)
  impulse_add_program(impulse_snippets ${sources})
  target_link_libraries(impulse_snippets PRIVATE Catch2::Catch2WithMain)
  impulse_add_test(docs.snippets COMMAND $<TARGET_FILE:impulse_snippets>)
endif()
