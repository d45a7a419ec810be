tilehal_add_test(tensix_model results_test.cpp reports_test.cpp chips_test.cpp)
