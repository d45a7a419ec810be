// A backend for a chip behind a byte-wide link, such as SPI.
#include "expander.hpp"

#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

/// Stands in for the link: it prints and keeps each frame, and clocks in 0x5A for every byte.
struct serial_link {
  std::vector<std::vector<std::uint8_t>> sent;

  void exchange(std::uint8_t* frame, std::size_t size) {
    sent.emplace_back(frame, frame + size);
    for (std::size_t i = 0; i < size; ++i) {
      std::printf("%02x%c", frame[i], i + 1 < size ? ' ' : '\n');
      frame[i] = 0x5A;
    }
  }
};

/// A frame is a command, an address, and the word's bytes, highest first.
struct spi_bus {
  serial_link& link;

  template <class T> T read(std::uint64_t address) { return transfer<T>(0x03, address, 0); }
  template <class T> void write(std::uint64_t address, T value) { transfer(0x02, address, value); }

  template <class T> T transfer(std::uint8_t command, std::uint64_t address, T value) {
    tilehal::require_in_range("spi_bus: address", address, 0, 0xFF);
    std::uint8_t frame[2 + sizeof(T)] = {command, static_cast<std::uint8_t>(address)};
    for (std::size_t i = 0; i < sizeof(T); ++i)
      frame[2 + i] = static_cast<std::uint8_t>(value >> 8 * (sizeof(T) - 1 - i));
    link.exchange(frame, sizeof frame);
    std::uint64_t answer = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i)
      answer = answer << 8 | frame[2 + i];
    return static_cast<T>(answer);
  }
};

}

int main() {
  constexpr auto port = expander::port;
  serial_link link;
  spi_bus bus{link};
  auto chip = tilehal::open(bus, port);
  chip.write(port.direction = 0x00FF);
  chip.modify(port.config.drive = 3);

  const decltype(link.sent) expected = {
      {0x02, 0x10, 0x00, 0xFF}, {0x03, 0x12, 0x00}, {0x02, 0x12, 0x5B}};
  return link.sent == expected ? 0 : 1;
}
