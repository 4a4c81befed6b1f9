# Each NAME/main.cpp is the program NAME. Its test is either of:
#
#   NAME/test.sh     run by bash, with the program's path as $1
#   NAME/test.cmake  run by `cmake -P`, with the program's path as PROGRAM
file(GLOB mains CONFIGURE_DEPENDS */main.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  impulse_add_program(${name} ${main})

  file(GLOB script CONFIGURE_DEPENDS ${folder}/test.sh ${folder}/test.cmake)
  if(NOT BUILD_TESTING)
    continue()
  elseif(script MATCHES "\\.sh$")
    impulse_add_test(example.${name} COMMAND bash ${script} $<TARGET_FILE:${name}>)
  elseif(script)
    impulse_add_test(example.${name} COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -P ${script})
  endif()
endforeach()
