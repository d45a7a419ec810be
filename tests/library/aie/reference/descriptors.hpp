#pragma once

#include "step.hpp"

#include <tilehal/aie/descriptor/aie1.hpp>

#include <string>

// From a "bd" step to a descriptor of any kind.
namespace reference {

namespace aie = tilehal::aie;

inline aie::lock_value lock_value_at(step& input, const std::string& path) {
  return input.is_null(path) ? aie::lock_value{aie::any_value} : input.number(path);
}

/// Whether the step turns off one of its lock's two actions, "acquire" or "release".
inline bool turns_off(step& input, const std::string& action) {
  return input.has("/lock_only") && input.text("/lock_only") != action;
}

inline aie::lock_use lock_at(step& input, const std::string& path) {
  if (!input.has(path))
    return {};
  aie::lock_use use{.id = input.number(path + "/id"),
                    .acquire = lock_value_at(input, path + "/acquire"),
                    .release = lock_value_at(input, path + "/release")};
  if (path == "/lock" && turns_off(input, "acquire"))
    use.acquire = aie::none;
  if (path == "/lock" && turns_off(input, "release"))
    use.release = aie::none;
  return use;
}

inline void fill_aie1_tile(step& input, aie::aie1_descriptor& result) {
  const auto fill_loop = [&](auto& loop, const std::string& path) {
    input.fill(loop.increment, path + "/increment");
    input.fill(loop.wrap, path + "/wrap");
    input.fill(loop.offset, path + "/offset");
  };
  fill_loop(result.x, "/x");
  fill_loop(result.y, "/y");
  input.fill(result.b.address, "/buffer_b/addr_bytes");
  result.b.lock = lock_at(input, "/buffer_b/lock");
  input.fill(result.interleave.count, "/interleave/count");
  input.fill(result.interleave.pointer, "/interleave/pointer");
  result.interleave.on_b = input.flag("/interleave/buffer");
  using aie1::Enums::fifo_mode;
  if (input.has("/fifo_counter"))
    result.fifo = input.flag("/fifo_counter") ? fifo_mode::counter_1 : fifo_mode::counter_0;
}

template <class Dimension> void fill_dimension(step& input, Dimension& result, int index) {
  const std::string path = "/dims/" + std::to_string(index);
  input.fill(result.step, path + "/step");
  if constexpr (requires { result.wrap; })
    input.fill(result.wrap, path + "/wrap");
  else if (input.has(path + "/wrap"))
    input.integer(path + "/wrap"); // the outermost wrap has no field: the length implies it
}

template <class Descriptor> void fill_ml(step& input, Descriptor& result) {
  fill_dimension(input, result.d0, 0);
  fill_dimension(input, result.d1, 1);
  fill_dimension(input, result.d2, 2);
  if constexpr (requires { result.padding; }) {
    fill_dimension(input, result.d3, 3);
    const auto fill_sides = [&](auto& sides, const std::string& path) {
      input.fill(sides.before, path + "/0");
      input.fill(sides.after, path + "/1");
    };
    fill_sides(result.padding.d0, "/padding/0");
    fill_sides(result.padding.d1, "/padding/1");
    fill_sides(result.padding.d2, "/padding/2");
  }
  input.fill(result.iteration.step, "/iteration/step");
  input.fill(result.iteration.wrap, "/iteration/wrap");
  input.fill(result.iteration.current, "/iteration/current");
  input.fill(result.acquire.id, "/locks/acquire_id");
  input.fill(result.acquire.value, "/locks/acquire_value");
  input.fill(result.release.id, "/locks/release_id");
  input.fill(result.release.value, "/locks/release_value");
  input.fill(result.out_of_order_id, "/out_of_order_bd");
  result.suppress_tlast = input.flag("/suppress_tlast");
  if constexpr (requires { result.compress; })
    result.compress = input.flag("/compress");
}

template <class Attributes> void fill_axi(step& input, Attributes& result) {
  input.fill(result.smid, "/axi/smid");
  input.fill(result.qos, "/axi/qos");
  result.cache = 0; // the default of aie-rt
  input.fill(result.cache, "/axi/cache");
  result.secure = input.flag("/axi/secure");
  using burst = decltype(result.burst);
  switch (input.has("/axi/burst") ? input.integer("/axi/burst") : 4) {
    case 4: result.burst = burst::beats_4; return;
    case 8: result.burst = burst::beats_8; return;
    case 16: result.burst = burst::beats_16; return;
    case 32:
      if constexpr (requires { burst::beats_32; }) {
        result.burst = burst::beats_32;
        return;
      }
      [[fallthrough]];
    default: throw std::runtime_error{"this generation has no such burst length"};
  }
}

template <class Descriptor> Descriptor descriptor_of(step& input) {
  Descriptor result{.address = input.number("/addr_bytes"), .length = input.number("/len_bytes")};
  input.fill(result.packet.id, "/packet/id");
  input.fill(result.packet.type, "/packet/type");
  input.fill(result.next, "/next_bd");
  result.valid = input.flag("/valid", true);
  if constexpr (requires { result.lock; })
    result.lock = lock_at(input, "/lock");
  else
    fill_ml(input, result);
  if constexpr (requires { result.x; })
    fill_aie1_tile(input, result);
  if constexpr (requires { result.axi; })
    fill_axi(input, result.axi);
  return result;
}

}
