#pragma once

#include <tilehal/aie/array/ports.hpp>

#include <cstdint>

// Three operations on a VC1902 through the direct backend. No argument is known to the compiler.
extern "C" {
void descriptor(unsigned column, unsigned row, unsigned id, unsigned address, unsigned length,
                unsigned x_increment, unsigned x_wrap, unsigned x_offset, unsigned y_increment,
                unsigned y_wrap, unsigned y_offset);
void counter(unsigned column, unsigned row, unsigned id, std::uint8_t start, std::uint8_t stop);
void connection(unsigned column, unsigned row, tilehal::aie::port_kind from, unsigned input,
                tilehal::aie::port_kind to, unsigned output);
}
