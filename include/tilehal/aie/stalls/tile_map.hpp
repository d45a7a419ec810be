#pragma once

#include <tilehal/aie/array/port_numbering.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Where each kind of tile has what `stalls` reads. It is looked up by name in a device's tables, so
// that one piece of code serves every generation, and the command as well as the library.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// A field of each element of an array: of each channel, descriptor, lock or port.
struct found_field {
  const node_spec* node = nullptr;
  const field_spec* field = nullptr;

  /// False if this generation or this kind of tile has no such field.
  explicit operator bool() const { return field != nullptr; }

  [[nodiscard]] std::uint32_t count() const {
    return node->array.count != 0 ? node->array.count : field->array.instances();
  }
  [[nodiscard]] std::uint64_t offset(unsigned index) const {
    return node->offset + index * node->array.stride;
  }
  [[nodiscard]] int value_in(std::uint32_t word, unsigned index) const {
    const std::uint32_t sign = field->is_signed ? 1U << (field->bits - 1) : 0;
    const std::uint64_t bits =
        word >> (field->lsb + index * field->array.stride) & tilehal::detail::low_bits(field->bits);
    return static_cast<int>(bits ^ sign) - static_cast<int>(sign);
  }
};

/// Finds fields in the registers of one module whose names start alike.
class field_finder {
public:
  field_finder(const layout_spec& of_layout, std::string_view register_start) {
    for (const node_spec& node : std::span{of_layout.nodes, of_layout.node_count})
      if (std::string_view{node.name}.starts_with(register_start))
        for (const field_spec& field : std::span{of_layout.fields + node.first_field, node.fields})
          fields_.push_back({&node, &field});
  }

  [[nodiscard]] const std::vector<found_field>& all() const { return fields_; }

  /// The first field with one of `names`, not counting the index at the end of an array's name.
  [[nodiscard]] found_field optional(std::initializer_list<std::string_view> names) const {
    for (const found_field& each : fields_)
      for (const std::string_view name : names)
        if (plain_name(each) == name)
          return each;
    return {};
  }

  [[nodiscard]] found_field needed(std::initializer_list<std::string_view> names) const {
    const found_field found = optional(names);
    if (!found)
      fail("stalls", ("the description has no field " + std::string{*names.begin()} +
                      " where an AI Engine has it")
                         .c_str());
    return found;
  }

  static std::string_view plain_name(const found_field& of) {
    const std::string_view name = of.field->name;
    return name.substr(0, name.size() - (name.ends_with("_%s") ? 3 : name.ends_with("%s") ? 2 : 0));
  }

private:
  std::vector<found_field> fields_;
};

/// The status and control of the channels of one direction.
struct channel_fields {
  found_field state, running, queued, overflow, descriptor;
  found_field lock_stall, release_stall, stream_stall, token_stall;
  found_field enable, reset, pause_stream, pause_memory, controller_id;
  std::vector<found_field> errors;

  channel_fields(const layout_spec& layout, const std::string& way) {
    const field_finder status{layout, "DMA_" + way + "_Status"};
    state = status.needed({"Status", "Stat"});
    running = status.optional({"Channel_Running"});
    queued = status.needed({"Task_Queue_Size", "Start_Queue_Size"});
    overflow = status.needed({"Task_Queue_Overflow", "Start_Queue_Overflow"});
    descriptor = status.needed({"Cur_BD"});
    lock_stall = status.needed({"Stalled_Lock_Acq", "Lock_stalled", "Stalled"});
    release_stall = status.optional({"Stalled_Lock_Rel"});
    stream_stall = status.optional({"Stalled_Stream_Starvation", "Stalled_Stream_Backpressure"});
    token_stall = status.optional({"Stalled_TCT", "Stalled_TCT_or_Count_FIFO_Full"});
    for (const found_field& each : status.all())
      if (std::string_view{each.field->name}.find("Error") != std::string_view::npos)
        errors.push_back(each);
    const field_finder control{layout, "DMA_" + way + "_%s_Ctrl"};
    enable = control.optional({"Enable"});
    reset = control.optional({"Reset"});
    pause_stream = control.optional({"Pause_Stream"});
    pause_memory = control.optional({"Pause_Mem"});
    controller_id = control.optional({"Controller_ID"});
  }
};

/// How a descriptor acquires or releases a lock. A release after AIE1 has no `enable`, and only
/// AIE1 has `uses_value`.
struct lock_fields {
  found_field enable, id, value, uses_value;
};

/// The channels, descriptors and locks of one kind of tile.
struct dma_map {
  channel_fields s2mm, mm2s;
  found_field valid, length, uses_next, next, sends_packet, packet_id, two_buffers;
  lock_fields acquire[2], release[2]; ///< the second is for buffer B of AIE1
  found_field lock_value, lock_held;
  std::vector<found_field> lock_errors;
  found_field mux[2], demux; ///< of a shim

  explicit dma_map(const layout_spec& layout) : s2mm{layout, "S2MM"}, mm2s{layout, "MM2S"} {
    const field_finder words{layout, "DMA_BD"}, locks{layout, "All_Lock_State_Value"};
    valid = words.needed({"Valid_BD"});
    length = words.needed({"Buffer_Length", "Length"});
    uses_next = words.needed({"Use_Next_BD"});
    next = words.needed({"Next_BD"});
    sends_packet = words.needed({"Enable_Packet"});
    packet_id = words.needed({"Packet_ID", "ID"});
    two_buffers = words.optional({"Enable_AB_Mode"});
    lock_held = locks.optional({"Lock%s_State"});
    if (lock_held) {
      lock_value = locks.needed({"Lock%s_Value"});
      find_binary_locks(words, 0, two_buffers ? "_A" : "");
      if (two_buffers)
        find_binary_locks({layout, "DMA_BD%s_Addr_B"}, 1, "_B");
    } else {
      lock_value = field_finder{layout, "Lock%s_"}.needed({"Lock_value"});
      acquire[0] = {words.needed({"Lock_Acq_Enable"}),
                    words.needed({"Lock_Acq_ID"}),
                    words.needed({"Lock_Acq_Value"}),
                    {}};
      release[0] = {{}, words.needed({"Lock_Rel_ID"}), words.needed({"Lock_Rel_Value"}), {}};
    }
    for (const char* name : {"Locks_Overflow", "Locks_Underflow"}) {
      const field_finder flags{layout, name};
      lock_errors.insert(lock_errors.end(), flags.all().begin(), flags.all().end());
    }
    const field_finder inputs{layout, "Mux_Config"};
    mux[0] = inputs.optional({"South3"});
    mux[1] = inputs.optional({"South7"});
    demux = field_finder{layout, "Demux_Config"}.optional({"South"});
  }

private:
  void find_binary_locks(const field_finder& words, unsigned buffer, const std::string& suffix) {
    const auto of = [&](const std::string& action) {
      return lock_fields{words.needed({"Enable_" + action}), words.needed({"Lock_ID" + suffix}),
                         words.needed({action + "_Value" + suffix}),
                         words.needed({"Use_" + action + "_Value" + suffix})};
    };
    acquire[buffer] = of("Acquire");
    release[buffer] = of("Release");
  }
};

/// The stream switch of one kind of tile, and the core and the clock gates in the same module.
struct switch_map {
  found_field output_on, output_packets, output_setting, input_on, input_packets;
  found_field slot_on, slot_id, slot_mask, slot_select, slot_arbiter; ///< of slot 0
  port_numbering inputs, outputs;
  found_field column_clock, next_clock, switch_clock, memory_clock, core_clock;
  std::vector<found_field> core_status;
  found_field program_counter, processor_bus;

  explicit switch_map(const layout_spec& layout)
      : core_status{field_finder{layout, "Core_Status"}.all()} {
    const field_finder out{layout, "Stream_Switch_Master_Config"};
    output_on = out.needed({"Master_Enable"});
    output_packets = out.needed({"Packet_Enable"});
    output_setting = out.needed({"Configuration"});
    outputs = port_numbering{output_on.node->array};
    const field_finder in{layout, "Stream_Switch_Slave_"};
    input_on = in.needed({"Slave_Enable"});
    input_packets = in.needed({"Packet_Enable"});
    inputs = port_numbering{input_on.node->array};
    const field_finder slot{layout, "Stream_Switch_Slave_%s_Slot0"};
    slot_on = slot.needed({"enable"});
    slot_id = slot.needed({"id"});
    slot_mask = slot.needed({"mask"});
    slot_select = slot.needed({"msel"});
    slot_arbiter = slot.needed({"arbit"});
    const field_finder chained{layout, "Tile_Clock_Control"}, gates{layout, "Module_Clock_Control"};
    next_clock = chained.optional({"Next_Tile_Clock_Enable"});
    column_clock = (next_clock ? chained : field_finder{layout, "Column_Clock_Control"})
                       .optional({"Clock_Buffer_Enable"});
    switch_clock = gates.optional({"Stream_Switch_Clock_Enable"});
    memory_clock = gates.optional({"Memory_Module_Clock_Enable"});
    core_clock = gates.optional({"Core_Module_Clock_Enable"});
    program_counter = field_finder{layout, "Core_PC"}.optional({"Register_Value"});
    processor_bus = field_finder{layout, "Core_Processor_Bus"}.optional({"Enable"});
  }
};

/// One kind of tile.
struct tile_map {
  const char* kind; ///< as a report calls it
  dma_map dma;
  switch_map routes;
};

/// The module whose name ends with `ending`. It fails if there is none.
inline const module_spec& module_ending(std::span<const module_spec> modules,
                                        std::string_view ending) {
  for (const module_spec& each : modules)
    if (std::string_view{each.name}.ends_with(ending))
      return each;
  fail("stalls",
       ("the device is not an AI Engine array: it has no " + std::string{ending}).c_str());
}

}
