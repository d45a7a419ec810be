#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <random>
#include <type_traits>
#include <vector>

namespace {

using namespace tilehal;
using addresses = std::vector<std::uint64_t>;
using tile1 = aie::vc1902::descriptor;
using tile2 = aie::ve2802::descriptor;
using mem = aie::ve2802::mem_descriptor;

constexpr tile1 transpose{.address = 0x1000,
                          .length = 128,
                          .x = {.increment = 1, .wrap = 8, .offset = 4},
                          .y = {.increment = 8, .wrap = 4, .offset = 1}};
static_assert(aie::encode(transpose) ==
              aie::descriptor_words<tile1>{0x400, 0, 0x0007'0004, 0x0703'0001, 0, 0, 0x83FC'001F});
static_assert(aie::decode<tile1>(aie::encode(transpose)) == transpose);
static_assert(aie::strided<tile1>(0x1000, {.count = 8, .step = 4}, {.count = 4, .step = 1}) ==
              transpose);

constexpr mem chained{.length = 64, .acquire = {.id = 64, .value = -1}, .next = 23};
static_assert(aie::decode<mem>(aie::encode(chained)) == chained);
static_assert(std::is_same_v<aie::npu1::descriptor, tile2>, "a generation's devices share types");

/// Gives each member that a descriptor links a random value of its type.
struct randomizer {
  std::mt19937_64 random{20};

  template <class Member> void operator()(Member& member, auto... /*fields*/) {
    if constexpr (std::is_same_v<Member, bool>) {
      member = random() % 2 == 0;
    } else if constexpr (std::is_same_v<Member, aie::vc1902::fifo_mode>) {
      member = random() % 3 == 0 ? Member::off : static_cast<Member>(2 + random() % 2);
    } else if constexpr (std::is_enum_v<Member>) {
      member = static_cast<Member>(random() % 3);
    } else if constexpr (requires { member.has_value(); }) {
      auto value = *member;
      (*this)(value);
      member = random() % 3 == 0 ? Member{} : Member{value};
    } else if (const auto choice = random() % 4; choice < 2) {
      member = checked(choice == 0 ? Member::minimum : static_cast<std::int64_t>(Member::maximum));
    } else {
      member = masked(random());
    }
  }
  void host_address(auto& member, auto... /*fields*/) { (*this)(member); }
  void fill_if(auto... /*unused*/) {}
};

template <class Descriptor> void check_round_trips() {
  randomizer fill;
  for (int round = 0; round < 300; ++round) {
    Descriptor original{.length = 4};
    Descriptor::link_fields(original, fill);
    if constexpr (requires { original.padding; })
      if (!original.pattern().padding_is_reached())
        original.padding = {};
    const auto words = aie::encode(original, aie::may_leave_memory);
    CHECK((aie::decode<Descriptor>(words) == original));
  }
}

addresses addresses_of(const auto& descriptor) {
  addresses listed;
  aie::for_each_address(descriptor, [&](std::uint64_t address) { listed.push_back(address); });
  return listed;
}

/// Moves `descriptor` until its highest word is the last before `end`, and then one further.
template <class Descriptor> void check_edge(Descriptor descriptor, std::uint64_t end) {
  std::uint64_t reach = 0;
  for (const std::uint64_t address : addresses_of(descriptor))
    reach = address - descriptor.address > reach ? address - descriptor.address : reach;
  if (reach == 0)
    return;
  descriptor.address = checked(end - 4 - reach);
  CHECK(descriptor.stays_in_memory());
  descriptor.address = checked(end - reach);
  CHECK(!descriptor.stays_in_memory());
}

}

TEST_CASE("decode undoes encode") {
  check_round_trips<tile1>();
  check_round_trips<aie::vc1902::shim_descriptor>();
  check_round_trips<tile2>();
  check_round_trips<mem>();
  check_round_trips<aie::ve2802::shim_descriptor>();
  check_round_trips<aie::npu2::descriptor>();
  check_round_trips<aie::npu2::mem_descriptor>();
  check_round_trips<aie::npu2::shim_descriptor>();
}

TEST_CASE("decode refuses a lock that no mem tile can see") {
  auto words = aie::encode(chained);
  words[7] |= 0xC0;
  CHECK_THROWS_WITH(static_cast<void>(aie::decode<mem>(words)),
                    "acquire.id = 192 is outside 0..191");
}

TEST_CASE("a descriptor lists its addresses") {
  CHECK(addresses_of(tile1{.address = 8, .length = 12}) == addresses{8, 12, 16});
  CHECK(addresses_of(tile1{.length = 0x8000}).back() == 0x7FFC);
  CHECK(addresses_of(aie::vc1902::shim_descriptor{.address = 0x1'0000'0010, .length = 8}) ==
        addresses{0x1'0000'0010, 0x1'0000'0014});
  CHECK(addresses_of(tile2{.length = 0}).empty());

  const addresses columns_first{0, 12, 4, 16, 8, 20};
  CHECK(addresses_of(aie::strided<tile1>(0, {2, 3}, {3, 1})) == columns_first);
  CHECK(addresses_of(aie::strided<tile2>(0, {2, 3}, {3, 1})) == columns_first);

  CHECK(addresses_of(tile2{.length = 8, .iteration = {.step = 16, .wrap = 4, .current = 2}}) ==
        addresses{128, 132});
  // A row of filler, then two rows of two words with one word of filler before each.
  CHECK(addresses_of(mem{.address = 0,
                         .length = 4 * 9,
                         .d0 = {.wrap = 2},
                         .d1 = {.step = 10, .wrap = 2},
                         .padding = {.d0 = {.before = 1}, .d1 = {.before = 1}}}) ==
        addresses{0, 4, 40, 44});
  CHECK_THROWS_WITH(addresses_of(tile1{.length = 4, .interleave = {.count = 2}}),
                    doctest::Contains("interleave"));
}

TEST_CASE("the memory check is exact for any pattern") {
  std::mt19937 random{7};
  const auto from = [&](unsigned low, unsigned high) {
    return checked(low + random() % (high - low + 1));
  };
  for (int round = 0; round < 400; ++round) {
    const auto length = checked(4 * from(1, 200).value);
    check_edge(tile1{.length = length,
                     .x = {from(1, 5), from(1, 9), from(0, 40)},
                     .y = {from(1, 30), from(1, 9), from(0, 40)}},
               0x8000);
    mem padded{
        .length = length,
        .d0 = {from(1, 40), from(0, 5)},
        .d1 = {from(1, 40), from(0, 4)},
        .d2 = {from(1, 40), from(0, 3)},
        .d3 = {from(1, 40)},
        .padding = {{from(0, 2), from(0, 2)}, {from(0, 1), from(0, 1)}, {from(0, 1), from(0, 1)}}};
    if (round % 3 == 0 || !padded.pattern().padding_is_reached())
      padded.padding = {};
    check_edge(padded, 0x10'0000);
  }
}

TEST_CASE("the memory check covers both buffers, every iteration and the host") {
  CHECK(tile1{.length = 8, .b = {.address = 0x7FF8}}.stays_in_memory());
  CHECK(!tile1{.length = 8, .b = {.address = 0x7FFC}}.stays_in_memory());
  CHECK(tile2{.length = 0x4000, .iteration = {.step = 0x1000, .wrap = 4}}.stays_in_memory());
  CHECK(!tile2{.length = 0x4000, .iteration = {.step = 0x1000, .wrap = 5}}.stays_in_memory());
  CHECK(mem{.address = 0x17'FFFC, .length = 4}.stays_in_memory());
  CHECK(!mem{.address = 0x18'0000, .length = 4}.stays_in_memory());
  CHECK(aie::vc1902::shim_descriptor{.address = 0xFFFF'FFFF'FFF0, .length = 16}.stays_in_memory());
  CHECK(!aie::vc1902::shim_descriptor{.address = 0xFFFF'FFFF'FFF0, .length = 20}.stays_in_memory());
  CHECK(!aie::npu2::shim_descriptor{.address = 0xFFFF'FFFF'FFFC, .length = 8}.stays_in_memory());
}

TEST_CASE("padding that can never be sent is refused") {
  const auto encodes = [](const mem& descriptor) { return aie::encode(descriptor).size(); };
  CHECK_NOTHROW(encodes({.length = 16, .padding = {.d0 = {.before = 1}}}));
  CHECK_THROWS_WITH(encodes({.length = 16, .padding = {.d0 = {.after = 1}}}),
                    doctest::Contains("padding"));
  CHECK_THROWS_WITH(encodes({.length = 16, .padding = {.d1 = {.before = 1}}}),
                    doctest::Contains("padding"));
}
