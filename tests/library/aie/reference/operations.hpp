#pragma once

#include "descriptors.hpp"
#include "recorder.hpp"

#include <tilehal/aie/driver/tile.hpp>

#include <cstddef>
#include <string>
#include <vector>

// From a step to calls of the public API. Each `run_` function says whether it knew the operation.
namespace reference {

inline constexpr tilehal::attempts once{1};

template <class Channel> bool run_channel(step& input, const std::string& op, Channel channel) {
  if (op == "push")
    return channel.queue(input.number("/bd")), true;
  if (op == "wait_done")
    return channel.wait_idle(once).met;
  if (op == "pending")
    return channel.pending() == 0;
  if constexpr (requires { channel.enable(); }) {
    if (op == "enable" || op == "disable")
      return op == "enable" ? channel.enable() : channel.disable(), true;
  } else {
    if (op == "enable" || op == "disable")
      return true; // see `differences`
    if (op == "start")
      return channel.queue(input.number("/bd"),
                           {.repeat = input.number("/repeat"), .token = input.flag("/token")}),
             true;
  }
  if constexpr (requires { channel.reset(); })
    if (op == "reset" || op == "unreset")
      return op == "reset" ? channel.hold_reset() : channel.release_reset(), true;
  return false;
}

template <class Lock> bool run_lock(step& input, const std::string& op, Lock lock) {
  const auto request = [&](auto value) {
    return (op == "lock_acquire" && lock.acquire(once, value)) ||
           (op == "lock_release" && lock.release(once, value));
  };
  if constexpr (requires { lock.held(); })
    return request(lock_value_at(input, "/value"));
  else if (op == "lock_set")
    return lock.set(input.number("/value")), true;
  else
    return request(input.number("/value"));
}

template <class Tile> bool run_dma(step& input, const std::string& op, const Tile& tile) {
  if (op == "bd") {
    tile.write_descriptor(input.number("/bd"), descriptor_of<typename Tile::descriptor>(input),
                          aie::may_leave_memory);
    return true;
  }
  if (op.starts_with("lock_"))
    return run_lock(input, op, tile.lock(input.number("/id")));
  if (!input.has("/dir"))
    return false;
  return input.choice("/dir", {"S2MM", "MM2S"}) == 0
             ? run_channel(input, op, tile.s2mm(input.number("/channel")))
             : run_channel(input, op, tile.mm2s(input.number("/channel")));
}

inline auto port_at(step& input, const std::string& path) {
  const std::size_t kind = input.choice(
      path, {"CORE", "DMA", "CTRL", "FIFO", "SOUTH", "WEST", "NORTH", "EAST", "TRACE"});
  return tilehal::checked(
      aie::port{static_cast<aie::port_kind>(kind), input.integer(path + "_port")});
}

template <class Tile> bool run_switch(step& input, const std::string& op, const Tile& tile) {
  if (op != "connect" && op != "disconnect")
    return false;
  const auto from = port_at(input, "/slave");
  const auto to = port_at(input, "/master");
  return op == "connect" ? tile.connect(from, to) : tile.disconnect(to), true;
}

/// The number that the map of `module` gives the event named at `path`.
inline std::uint64_t event_at(step& input, const std::string& path,
                              const tilehal::module_spec& module) {
  const tilehal::node_spec* node = module.layout.nodes;
  while (std::string{node->name} != "Event_Generate")
    ++node;
  const tilehal::field_spec& field = module.layout.fields[node->first_field];
  if (input.has(path + "_number"))
    input.integer(path + "_number"); // the trace holds the map's number to this one
  for (std::uint32_t i = 0; i < field.enumerators; ++i)
    if (const auto& each = module.layout.enumerators[field.first_enumerator + i];
        each.name == input.text(path))
      return each.value;
  throw std::runtime_error{std::string{module.name} + " has no event " + input.text(path)};
}

template <class Counter>
bool run_counter(step& input, const std::string& op, Counter counter,
                 const tilehal::module_spec& module) {
  using event = typename Counter::event;
  const auto named = [&](const char* path) {
    return static_cast<event>(event_at(input, path, module));
  };
  if (op == "perf_control")
    counter.set_events(named("/start"), named("/stop"));
  else if (op == "perf_control_clear")
    counter.set_events(event::none, event::none);
  else if (op == "perf_reset_event")
    counter.set_reset_event(named("/event"));
  else if (op == "perf_reset_event_clear")
    counter.set_reset_event(event::none);
  else if (op == "perf_set")
    counter.write(input.number("/value"));
  else if (op == "perf_zero")
    counter.write(0);
  else if (op == "perf_threshold")
    counter.set_threshold(input.number("/value"));
  else
    return op == "perf_read" && counter.read() == 0;
  return true;
}

template <class Core> bool run_core(const std::string& op, Core core) {
  if (op == "core_reset")
    core.hold_reset();
  else if (op == "core_unreset")
    core.release_reset();
  else if (op == "core_enable")
    core.enable();
  else if (op == "core_disable")
    core.disable();
  else
    return op == "core_wait_done" && core.wait_done(once);
  return true;
}

template <class Memory> bool run_memory(step& input, const std::string& op, Memory memory) {
  std::vector<std::byte> data;
  if (op == "mem_write") {
    const std::string digits = input.text("/data");
    for (std::size_t i = 0; i < digits.size(); i += 2)
      data.push_back(static_cast<std::byte>(std::stoi(digits.substr(i, 2), nullptr, 16)));
    memory.write(input.number("/addr_bytes"), data);
  } else if (op == "mem_read") {
    data.resize(static_cast<std::size_t>(input.integer("/len_bytes")));
    memory.read(input.number("/addr_bytes"), data);
  } else if (op == "mem_write_word") {
    memory.write_word(input.number("/addr_bytes"), input.number("/value"));
  } else {
    return op == "mem_read_word" && memory.read_word(input.number("/addr_bytes")) == 0;
  }
  return true;
}

/// Runs a step on the kind of tile that `device` has at its position.
template <class Device> bool run(step& input, recorder& bus, const Device& device) {
  using tilehal::spec_of;
  const std::string op = input.text("/op");
  const tilehal::coord where{input.integer("/col"), input.integer("/row")};
  const auto position = tilehal::checked(where);
  const bool counts = op.starts_with("perf_");

  if (op == "request_tile") {
    if (where.row != 0) // a shim is never gated
      aie::ungate_clock(bus, device, position);
    return true;
  }
  if (where.row == 0) {
    const aie::shim_tile shim{bus, device, position};
    if (counts)
      return input.text("/module") == "PL" &&
             run_counter(input, op, shim.counter(input.number("/counter")),
                         spec_of(device.pl_module));
    return run_switch(input, op, shim) || run_dma(input, op, aie::noc_tile{bus, device, position});
  }
  if constexpr (requires { device.mem_tile_module; }) {
    if (const auto& module = spec_of(device.mem_tile_module); module.where.contains(where)) {
      const aie::mem_tile tile{bus, device, position};
      if (counts)
        return input.choice("/module", {"MEM_TILE", "MEM"}) < 2 &&
               run_counter(input, op, tile.counter(input.number("/counter")), module);
      return run_switch(input, op, tile) || run_dma(input, op, tile) ||
             run_memory(input, op, tile.memory());
    }
  }
  const aie::compute_tile tile{bus, device, position};
  if (counts)
    return input.choice("/module", {"CORE", "MEM"}) == 0
               ? run_counter(input, op, tile.core_counter(input.number("/counter")),
                             spec_of(device.core_module))
               : run_counter(input, op, tile.memory_counter(input.number("/counter")),
                             spec_of(device.memory_module));
  return run_switch(input, op, tile) || run_dma(input, op, tile) || run_core(op, tile.core()) ||
         run_memory(input, op, tile.memory());
}

}
