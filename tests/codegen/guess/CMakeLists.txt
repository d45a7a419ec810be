if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_command_test(guess guess_test.cpp)
