#pragma once

// First, so that the compiler's report of a mistake has a short chain of includes.
#include <tilehal/tilehal.hpp>

#include <tilehal/aie/driver/ml_device.hpp>
#include <tilehal/devices/aieml.hpp>

#include <cstdint>

// The driver layer for AIE-ML.
namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

/// Where the VE2802's module `M` lies on a device with other columns and rows.
template <class M, axis Columns, axis Rows, bool BaseAtRunTime> struct other_site {
  static constexpr module_spec original = spec_of(M{});
  static constexpr const char* name = original.name;
  static constexpr placement where{
      .address = BaseAtRunTime ? 0 : original.where.address,
      .relative = BaseAtRunTime,
      .tiled = true,
      .columns = {Columns.first, Columns.last, original.where.columns.stride, Columns.gaps},
      .rows = {Rows.first, Rows.last, original.where.rows.stride}};
};

/// An AIE-ML device with one row of mem tiles.
template <axis Columns, axis NocColumns, axis ComputeRows, bool BaseAtRunTime>
struct small_ml_array {
  template <class M, axis OwnColumns, axis Rows>
  using moved = instance<M, other_site<M, OwnColumns, Rows, BaseAtRunTime>>;

  using type = ml_array<moved<decltype(::aieml::core_module), Columns, ComputeRows>,
                        moved<decltype(::aieml::memory_module), Columns, ComputeRows>,
                        moved<decltype(::aieml::pl_module), Columns, axis{0, 0}>,
                        moved<decltype(::aieml::noc_module), NocColumns, axis{0, 0}>,
                        moved<decltype(::aieml::mem_tile_module), Columns, axis{1, 1}>>;
};

/// Columns 2, 3, 6, 7, 10 and 11.
inline constexpr axis ve2302_noc_columns{.first = 2, .last = 11, .gaps = 0b00'1100'1100};

}

/// The Versal VE2802: 38 columns, with mem tiles in rows 1 and 2, and compute tiles in 3 to 10.
struct ve2802 : ml_array<decltype(::aieml::core_module), decltype(::aieml::memory_module),
                         decltype(::aieml::pl_module), decltype(::aieml::noc_module),
                         decltype(::aieml::mem_tile_module)> {
  /// The kind of array that this device is.
  static constexpr device_generation generation = device_generation::aie_ml;
};

/// The Versal VE2302: 17 columns, with mem tiles in row 1, and compute tiles in 2 and 3.
struct ve2302
    : detail::small_ml_array<axis{0, 16}, detail::ve2302_noc_columns, axis{2, 3}, false>::type {
  /// The kind of array that this device is.
  static constexpr device_generation generation = device_generation::aie_ml;
};

/// The NPU of Phoenix and Hawk Point: physical columns 0 to 4, with mem tiles in row 1, and compute
/// tiles in 2 to 5. Column 0 has no NoC module.
struct npu1 : detail::small_ml_array<axis{0, 4}, axis{1, 4}, axis{2, 5}, true>::type {
  /// The kind of array that this device is.
  static constexpr device_generation generation = device_generation::phoenix;

  std::uint64_t base; ///< the address of tile (0, 0), which the platform gives

  constexpr explicit npu1(std::uint64_t address) : base{address} {}
};

/// The first column that `npu1` gives to a partition. This is inferred: mlir-aie gives this NPU
/// four columns, each of which has a shim with DMA.
template <> inline constexpr std::uint32_t first_partition_column<npu1> = 1;

}
