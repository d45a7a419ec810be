if(NOT TARGET tilehal_cli)
  return()
endif()

tilehal_add_test(overlay overlay_test.cpp sharing_test.cpp carrying_test.cpp)
target_link_libraries(test_overlay PRIVATE tilehal_codegen)
