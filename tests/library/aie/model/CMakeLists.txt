tilehal_add_test(aie.model aie1.cpp aie_ml.cpp)
