#pragma once

// What a generated header needs: the types of its objects, and nothing that touches a bus.

#include <tilehal/access/field.hpp>
#include <tilehal/access/module.hpp>
#include <tilehal/access/place.hpp>

#include <cstdint>
