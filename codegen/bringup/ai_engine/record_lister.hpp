#pragma once

#include "bringup/ai_engine/descriptors.hpp"
#include "bringup/records.hpp"

#include <tilehal/aie/binary/record.hpp>

#include <optional>

namespace codegen::bringup {

/// Prints the records of a transaction binary or a CDO by tile, register and field.
class record_lister {
public:
  /// `context` holds what each JSON object also says, such as which PDI it is of.
  record_lister(const catalog& device, record_printer& out, bool as_json, json context)
      : device_{device}, out_{out}, as_json_{as_json}, context_(std::move(context)),
        descriptors_{device} {}

  template <class Records> void print_all(const Records& all) {
    for (auto next = all.begin(), end = all.end(); next != end;) {
      const tilehal::aie::binary_record each = *next;
      ++next;
      print(each, next != end ? address_written_by(*next) : std::nullopt);
    }
  }

private:
  static std::optional<std::uint64_t> address_written_by(const tilehal::aie::binary_record& each);
  void print(const tilehal::aie::binary_record& each, std::optional<std::uint64_t> next_write);

  const catalog& device_;
  record_printer& out_;
  bool as_json_;
  json context_;
  descriptor_tracker descriptors_;
};

}
