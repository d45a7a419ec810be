#pragma once

#include <cstdint>
#include <map>
#include <ostream>
#include <vector>

/// One bus access.
struct access_made {
  char kind; ///< 'r' or 'w'
  std::uint64_t address;
  std::uint64_t value;
  unsigned bits = 32;

  friend bool operator==(const access_made&, const access_made&) = default;
  friend std::ostream& operator<<(std::ostream& out, const access_made& made) {
    return out << made.kind << made.bits << std::hex << ' ' << made.address << '=' << made.value
               << std::dec;
  }
};

struct accesses : std::vector<access_made> {
  using std::vector<access_made>::vector;

  friend std::ostream& operator<<(std::ostream& out, const accesses& all) {
    for (const access_made& each : all)
      out << each << "; ";
    return out;
  }
};

/// The least that a backend can be: plain memory that knows no description, with a log.
struct recorder {
  std::map<std::uint64_t, std::uint64_t> memory;
  accesses log;

  template <class T> T read(std::uint64_t address) {
    log.push_back({'r', address, memory[address], 8 * sizeof(T)});
    return static_cast<T>(memory[address]);
  }
  template <class T> void write(std::uint64_t address, T value) {
    log.push_back({'w', address, memory[address] = value, 8 * sizeof(T)});
  }

  /// The accesses since the last call.
  accesses take() {
    accesses taken;
    taken.swap(log);
    return taken;
  }
};
