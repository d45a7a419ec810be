// expect: the column's clock is a protected register
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/tilize.hpp>

tilehal::direct bus;
tilehal::aie::tilize_engine engine{bus, tilehal::aie::ve2802{}, {.column = 6, .row = 1}};
