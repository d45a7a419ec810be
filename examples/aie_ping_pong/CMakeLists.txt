tilehal_add_example(aie_ping_pong main.cpp)
