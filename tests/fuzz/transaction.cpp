// Feeds any bytes to the reader of transaction binaries and of their ELFs. What it accepts is
// replayed into a transaction, exported again, and read once more.

#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/replay.hpp>

#include <cstdlib>
#include <optional>
#include <string_view>

namespace {

namespace aie = tilehal::aie;

constexpr aie::npu2 device{0x4000'0000};
using list_type = aie::transaction<256>;

void expect(bool holds) {
  if (!holds)
    std::abort();
}

void check_round_trip(const aie::transaction_binary& binary) {
  constexpr aie::loader by = aie::loader::xclbin;
  list_type list;
  decltype(aie::export_transaction(list, device)) image;
  try {
    expect(aie::replay(binary, list, device, {.loaded_by = by}).met);
    image = aie::export_transaction(list, device,
                                    {.version = binary.header().version, .loaded_by = by});
  } catch (const tilehal::error&) {
    return; // not every binary suits this device
  }
  // An export may add waits for room in a queue, and nothing else.
  aie::transaction<512> again;
  expect(aie::replay(aie::transaction_binary{image}, again, device, {.loaded_by = by}).met);
  const aie::operation* next = list.begin();
  for (const aie::operation& each : again) {
    const bool is_next = next != list.end() && each == *next;
    expect(is_next || (each.kind == aie::operation::action::poll && each.mask == 0x40'0000));
    next += is_next ? 1 : 0;
  }
  expect(next == list.end());
}

}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::optional<aie::transaction_binary> binary;
  try {
    binary.emplace(std::as_bytes(std::span{data, size}));
  } catch (const tilehal::error& refusal) {
    expect(std::string_view{refusal.what()}.find(", byte ") != std::string_view::npos);
    return 0;
  }

  // The records of an accepted binary cover it exactly.
  std::size_t end = binary->offset() + 16, count = 0;
  for (const aie::binary_record& record : *binary) {
    expect(record.offset == end && record.payload.size() < record.size_bytes);
    end += record.size_bytes;
    ++count;
  }
  expect(end == binary->offset() + binary->header().size_bytes && end <= size &&
         count == binary->size());
  check_round_trip(*binary);
  return 0;
}
