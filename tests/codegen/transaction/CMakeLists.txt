if(NOT TARGET tilehal_cli)
  return()
endif()
tilehal_add_command_test(decode_transaction listing_test.cpp)
