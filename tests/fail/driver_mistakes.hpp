#pragma once

#include "mistakes.hpp"
#include "parts.hpp"

// For mistakes with families, keys, numbered arrays and the calls that change bits.
inline constexpr auto p = parts::plain;
inline const auto plain = tilehal::open(bus, p);
inline constexpr auto v = parts::vendor;
inline const auto unit = tilehal::open(bus, v);
inline const tilehal::handle<tilehal::direct, decltype(parts::port)> port =
    tilehal::open(bus, parts::porta);
