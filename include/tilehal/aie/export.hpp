#pragma once

// `export_transaction` writes a transaction as an NPU firmware's binary, and `export_cdo` writes it
// for a Versal boot image. Both work in constant expressions.
#include <tilehal/aie/binary/write_cdo.hpp>
#include <tilehal/aie/binary/write_transaction.hpp>
