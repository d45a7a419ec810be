// Tilizes three tiles in a mem tile of an AIE-ML array, on the mock.

#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/ckernel/ckernel.hpp>

#include <cstdint>
#include <cstdio>
#include <numeric>
#include <span>
#include <vector>

int main() {
  namespace aie = tilehal::aie;
  using namespace ckernel;

  std::vector<std::uint32_t> rows(std::size_t{32} * 96), tiles(rows.size());
  std::iota(rows.begin(), rows.end(), 0U);

  constexpr aie::ve2802 device;
  tilehal::mock bus{device};
  aie::model::array model{aie::model::ve2802, {.clocks_on = true}};
  bus.attach(model);

  aie::tilize_engine engine{bus, device, {.column = 6, .row = 1}, aie::platform_clocks};
  const scoped_engine bound{engine};
  cb_configure(0, {.address = 0, .page_bytes = 4096, .pages = 3, .format = data_format::UInt32});
  cb_configure(16, {0x4'0000, 4096, 3, data_format::UInt32});

  const auto memory = engine.tile().memory();
  memory.write(tilehal::checked(get_write_ptr(0)), std::as_bytes(std::span{rows}));
  cb_push_back(0, 3);

  tilize_init(0, 3, 16);
  tilize_block(0, 3, 16);
  tilize_uninit(0, 16);

  cb_push_back(16, 3);
  memory.read(tilehal::checked(get_read_ptr(16)), std::as_writable_bytes(std::span{tiles}));

  std::size_t right = 0;
  for (std::size_t i = 0; i < rows.size(); ++i)
    right += tiles[tilehal::tiled_index(i / 96, i % 96)] == rows[i] ? 1U : 0U;
  std::printf("%zu of %zu numbers are in their places\n", right, rows.size());
  return right == rows.size() ? 0 : 1;
}
