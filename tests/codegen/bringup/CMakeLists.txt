if(NOT TARGET tilehal_cli)
  return()
endif()
tilehal_add_command_test(bringup log_test.cpp viewing_test.cpp words_test.cpp write_test.cpp)
