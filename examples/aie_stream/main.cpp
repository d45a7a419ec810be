// A stream to the next tile. It is recorded at compile time, printed, and replayed in any column.
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/print.hpp>
#include <tilehal/backend/mock.hpp>

#include <array>
#include <iostream>

namespace aie = tilehal::aie;

constexpr aie::ve2302 device;

constexpr auto send_north = [] {
  aie::transaction<24> list;
  const aie::compute_tile sender{list, device, {.column = 0, .row = 2}};
  const aie::compute_tile receiver{list, device, {.column = 0, .row = 3}};
  sender.connect(aie::ports::dma<0>, aie::ports::north<1>);
  receiver.connect(aie::ports::south<1>, aie::ports::dma<0>);
  sender.write_descriptor(0, {.length = 16});
  receiver.write_descriptor(0, {.address = 0x400, .length = 16});
  receiver.s2mm(0).start(0);
  sender.mm2s(0).start(0);
  static_cast<void>(receiver.s2mm(0).wait_idle(tilehal::attempts{100}));
  return list;
}();

int main() {
  aie::model::array model{aie::model::ve2302, {.clocks_on = true}};
  tilehal::mock bus{device};
  bus.attach(model);

  const std::array<char, 16> sent{"hello, north"};
  aie::compute_tile{bus, device, {.column = 5, .row = 2}}.memory().write(
      0, std::as_bytes(std::span{sent}));

  const auto in_column_5 =
      send_north.moved(device, {.column = 0, .row = 2}, {.column = 5, .row = 2});
  aie::print(std::cout, in_column_5, device);
  if (!in_column_5.replay(bus))
    return 1;

  std::array<char, 16> received{};
  aie::compute_tile{bus, device, {.column = 5, .row = 3}}.memory().read(
      0x400, std::as_writable_bytes(std::span{received}));
  std::cout << received.data() << '\n';
  return received == sent ? 0 : 1;
}
