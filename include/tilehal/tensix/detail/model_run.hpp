#pragma once

#include <tilehal/ckernel/rules/vendor_rules.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/format_path.hpp>
#include <tilehal/tensix/model/coprocessor.hpp>

#include <cstdint>

// The parts of a `kernel_test`'s run on the model.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// A backend that goes straight to the model. The model refuses every address that it does not
/// know, so a mock between them would add only time, to compile and to run.
struct model_bus {
  model::coprocessor& target;

  template <class T> T read(std::uint64_t address) {
    return static_cast<T>(target.on_read(address, 8 * sizeof(T)).value_or(0));
  }

  template <class T> void write(std::uint64_t address, T value) {
    target.on_write(address, value, 8 * sizeof(T));
  }
};

/// The vendor's rules. They are the first to learn of a kernel's DST_ACCUM_MODE, and so they pass
/// it on to the engine.
template <tensix_chip Chip> class kernel_rules final : public ckernel::detail::vendor_rules {
public:
  kernel_rules(engine<model_bus, Chip{}>& driver, kernel_options options)
      : driver_{driver}, options_{options} {
    of_dst.accumulates = options.fp32_dest_acc;
  }

private:
  void begin(const char* name, const ckernel::detail::kernel_call& where) override {
    vendor_rules::begin(name, where);
    if (where.dst_accumulates) {
      options_.fp32_dest_acc = true;
      driver_.set_options(options_);
    }
  }

  engine<model_bus, Chip{}>& driver_;
  kernel_options options_;
};

}
