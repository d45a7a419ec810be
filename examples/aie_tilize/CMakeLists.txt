tilehal_add_example(aie_tilize main.cpp)
