#include "bringup/ai_engine/descriptors.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace codegen::bringup {
namespace {

using tilehal::node_spec;

/// One member of a descriptor, and the field that holds it. A row whose field the descriptor lacks
/// does not apply, so one table serves every generation and kind of tile.
struct member_row {
  const char* member;
  const char* field;
  const char* only_if = nullptr;    ///< a field that is 0 when this member is not in use
  const char* any_unless = nullptr; ///< a field that is 0 when an AIE1 lock takes any value
  std::int64_t unit = 1;            ///< rows for one member add up, each times its unit
};

constexpr std::int64_t word_bytes = 4, high_half = std::int64_t{1} << 32;

/// A member that is left out while its field is 0.
constexpr member_row if_set(const char* member, const char* field) {
  return {member, field, field};
}

constexpr member_row in_units(const char* member, const char* field, std::int64_t unit) {
  return {.member = member, .field = field, .unit = unit};
}

constexpr member_row member_rows[] = {
    in_units("address", "Base_Address", word_bytes),
    in_units("address", "Base_Address_A", word_bytes),
    in_units("address", "Base_Address_Low", word_bytes),
    in_units("address", "Base_Address_High", high_half),
    in_units("address", "Addr_Low", 1),
    in_units("address", "Addr_High", high_half),
    in_units("length", "Buffer_Length", word_bytes),
    in_units("length", "Length", word_bytes),
    {"x.increment", "X_Increment"},
    {"x.wrap", "X_Wrap"},
    {"x.offset", "X_Offset"},
    {"y.increment", "Y_Increment"},
    {"y.wrap", "Y_Wrap"},
    {"y.offset", "Y_Offset"},
    {"d0.step", "D0_Stepsize"},
    {"d0.wrap", "D0_Wrap"},
    {"d1.step", "D1_Stepsize"},
    {"d1.wrap", "D1_Wrap"},
    {"d2.step", "D2_Stepsize"},
    {"d2.wrap", "D2_Wrap"},
    {"d3.step", "D3_Stepsize"},
    if_set("padding.d0.before", "D0_Zero_Before"),
    if_set("padding.d0.after", "D0_Zero_After"),
    if_set("padding.d1.before", "D1_Zero_Before"),
    if_set("padding.d1.after", "D1_Zero_After"),
    if_set("padding.d2.before", "D2_Zero_Before"),
    if_set("padding.d2.after", "D2_Zero_After"),
    if_set("padding.d0.before", "D0_PAD_Before"),
    if_set("padding.d0.after", "D0_PAD_After"),
    if_set("padding.d1.before", "D1_PAD_Before"),
    if_set("padding.d1.after", "D1_PAD_After"),
    if_set("padding.d2.before", "D2_PAD_Before"),
    if_set("padding.d2.after", "D2_PAD_After"),
    if_set("iteration.step", "Iteration_Stepsize"),
    if_set("iteration.wrap", "Iteration_Wrap"),
    if_set("iteration.current", "Iteration_Current"),
    {"acquire.id", "Lock_Acq_ID", "Lock_Acq_Enable"},
    {"acquire.value", "Lock_Acq_Value", "Lock_Acq_Enable"},
    {"release.id", "Lock_Rel_ID", "Lock_Rel_Value"},
    if_set("release.value", "Lock_Rel_Value"),
    {"lock.id", "Lock_ID"},
    {"lock.acquire", "Acquire_Value", "Enable_Acquire", "Use_Acquire_Value"},
    {"lock.release", "Release_Value", "Enable_Release", "Use_Release_Value"},
    {"lock.id", "Lock_ID_A"},
    {"lock.acquire", "Acquire_Value_A", "Enable_Acquire", "Use_Acquire_Value_A"},
    {"lock.release", "Release_Value_A", "Enable_Release", "Use_Release_Value_A"},
    {"b.address", "Base_Address_B", "Enable_AB_Mode", nullptr, word_bytes},
    {"b.lock.id", "Lock_ID_B", "Enable_AB_Mode"},
    {"b.lock.acquire", "Acquire_Value_B", "Enable_Acquire", "Use_Acquire_Value_B"},
    {"b.lock.release", "Release_Value_B", "Enable_Release", "Use_Release_Value_B"},
    {"interleave.count", "Interleaved_Count", "Enabled_Interleaved"},
    {"interleave.on_b", "A_B", "Enabled_Interleaved"},
    {"interleave.pointer", "Current_Pointer", "Enabled_Interleaved"},
    if_set("fifo", "Enable_FIFO_Mode"),
    {"axi.burst", "Burst_Length"},
    if_set("axi.smid", "SMID"),
    if_set("axi.qos", "AxQoS"),
    if_set("axi.cache", "AxCache"),
    if_set("axi.secure", "Secure_Access"),
    {"packet.id", "Packet_ID", "Enable_Packet"},
    {"packet.id", "ID", "Enable_Packet"},
    {"packet.type", "Packet_Type", "Enable_Packet"},
    if_set("out_of_order_id", "Out_Of_Order_BD_ID"),
    if_set("compress", "Enable_Compression"),
    if_set("suppress_tlast", "TLAST_Suppress"),
    {"next", "Next_BD", "Use_Next_BD"},
    {"valid", "Valid_BD"},
};

bool is_descriptor_word(const node_spec& node) {
  return std::string_view{node.name}.starts_with("DMA_BD") && node.array.count != 0;
}

/// The field called `name` that lies nearest to field `near`, or null. AIE1 has an Enable_Acquire
/// for each of its two buffers, each beside that buffer's other fields.
const decoded_field* field_named(const std::vector<decoded_field>& fields, const char* name,
                                 const decoded_field* near) {
  const decoded_field* found = nullptr;
  for (const decoded_field& each : fields)
    if (each.name == name && (found == nullptr || std::abs(&each - near) < std::abs(found - near)))
      found = &each;
  return found;
}

}

void descriptor_tracker::note_write(const register_site& site, std::uint32_t mask,
                                    std::uint32_t value) {
  if (!is_descriptor_word(*site.node))
    return;
  const tilehal::layout_spec& layout = site.module->layout;
  const std::span<const node_spec> nodes{layout.nodes, layout.node_count};
  const std::uint64_t tile = site.module->where.address_of(site.tile);
  const std::uint64_t distance = site.address - tile - site.node->offset; // from descriptor 0
  const std::uint64_t first =
      tile + std::ranges::find_if(nodes, is_descriptor_word)->offset + distance;

  descriptor& target = by_address_[first];
  if (target.words.empty()) {
    target.id = distance / site.node->array.stride;
    for (const node_spec& node : nodes)
      if (is_descriptor_word(node))
        if (const auto part = device_.map().find(tile + node.offset + distance, 32, true))
          target.words.push_back({*part});
  }
  for (word& each : target.words)
    if (each.site.address == site.address) {
      each.value = (each.value & ~mask) | value;
      each.known |= mask;
    }
  if (written_.empty() || written_.back() != first)
    written_.push_back(first);
}

std::vector<json> descriptor_tracker::take_finished(std::optional<std::uint64_t> next_write) {
  std::vector<json> finished;
  std::erase_if(written_, [&](std::uint64_t first) {
    const descriptor& whole = by_address_.at(first);
    // A write to its first word starts the descriptor anew.
    if (next_write && *next_write > first && *next_write < first + 4 * whole.words.size())
      return false;
    if (std::ranges::all_of(whole.words, [](const word& each) { return each.known == UINT32_MAX; }))
      finished.push_back(to_json(whole));
    return true;
  });
  return finished;
}

json descriptor_tracker::to_json(const descriptor& whole) const {
  std::vector<decoded_field> fields;
  for (const word& each : whole.words)
    std::ranges::move(device_.fields_of(each.site, each.value, true), std::back_inserter(fields));

  json members = json::object();
  for (const member_row& row : member_rows) {
    const decoded_field* const field = field_named(fields, row.field, fields.data());
    const auto is_zero = [&](const char* name) {
      const decoded_field* const flag =
          name == nullptr ? nullptr : field_named(fields, name, field);
      return flag != nullptr && flag->value == register_bits{};
    };
    if (field == nullptr || is_zero(row.only_if))
      continue;
    const std::int64_t actual =
        std::stoll(field->number(), nullptr, 0) + (field->spec->minus_one ? 1 : 0);
    json& member = members[row.member];
    if (is_zero(row.any_unless))
      member = "any";
    else if (field->enumerator != nullptr)
      member = field->enumerator;
    else
      member = (member.is_number() ? member.get<std::int64_t>() : 0) + actual * row.unit;
  }

  const tilehal::coord tile = whole.words.front().site.tile;
  json object;
  object["column"] = tile.column.value();
  object["row"] = tile.row.value();
  object["id"] = whole.id;
  object["members"] = std::move(members);
  return object;
}

}
