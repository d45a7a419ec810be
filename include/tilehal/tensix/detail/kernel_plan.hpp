#pragma once

#include <tilehal/ckernel/arguments.hpp>
#include <tilehal/ckernel/buffers.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tensix/format_path.hpp>

#include <cstdint>

// One run of a kernel under `kernel_test`, as the host plans it. The same code carries the plan out
// on the model and in firmware, and stands in for the reader and writer kernels.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

enum class buffer_role : std::uint32_t { unused, scratch, input, output };

/// A buffer. An input or an output also has a store elsewhere in L1, for all the data that passes.
struct buffer_plan {
  buffer_role role = buffer_role::unused;
  ckernel::buffer_config config = {};
  std::uint32_t face_rows = 0;
  std::uint32_t faces = 0;
  std::uint32_t store = 0;
  std::uint32_t store_bytes = 0;
  std::uint32_t moved_bytes = 0; ///< between store and buffer; an input ends with those popped
};

/// Some run-time arguments.
struct argument_list {
  static constexpr std::uint32_t most = 256;
  std::uint32_t count = 0;
  std::uint32_t words[most] = {};
};

/// The host copies this into L1 byte for byte, so its layout must be the same in firmware.
struct kernel_plan {
  static constexpr std::uint32_t address = 0x1000; ///< where firmware finds it

  std::uint32_t ended = 0; ///< firmware sets it last
  char failure[252] = {};  ///< empty if all went well
  kernel_options options;
  argument_list arguments;
  argument_list common_arguments;
  buffer_plan buffers[ckernel::buffer_count];
};

inline namespace TILEHAL_CKERNEL_BINDING {

/// Fills buffer `cb` from its store if it is an input, or empties it into its store if it is an
/// output. `copy(to, from, bytes)` copies within L1.
void move_planned_pages(kernel_plan& plan, std::uint32_t cb, auto copy) {
  buffer_plan& each = plan.buffers[cb];
  const std::uint32_t page = each.config.page_bytes;
  if (each.role == buffer_role::input) {
    for (; each.moved_bytes < each.store_bytes && ckernel::cb_pages_waiting(cb) < each.config.pages;
         each.moved_bytes += page) {
      copy(ckernel::get_write_ptr(cb), each.store + each.moved_bytes, page);
      ckernel::cb_push_back(cb, 1);
    }
  } else if (each.role == buffer_role::output) {
    for (; ckernel::cb_pages_waiting(cb) != 0; each.moved_bytes += page) {
      require(page <= each.store_bytes - each.moved_bytes, "kernel_test",
              "the kernel's output does not fit L1 beside its input");
      copy(each.store + each.moved_bytes, ckernel::get_read_ptr(cb), page);
      ckernel::cb_pop_front(cb, 1);
    }
  }
}

/// Sets the buffers up, fills the inputs, runs `kernel`, and empties the outputs. Meanwhile the
/// engine must call `move_planned_pages` whenever the kernel would wait.
void run_plan(kernel_plan& plan, auto kernel, auto copy) {
  ckernel::set_runtime_args({plan.arguments.words, plan.arguments.count},
                            {plan.common_arguments.words, plan.common_arguments.count});
  for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb) {
    const buffer_plan& each = plan.buffers[cb];
    if (each.role == buffer_role::unused)
      continue;
    ckernel::cb_configure(cb, each.config);
    ckernel::cb_set_faces(cb, each.face_rows, each.faces);
    move_planned_pages(plan, cb, copy);
  }
  kernel();
  for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb)
    if (buffer_plan& each = plan.buffers[cb]; each.role == buffer_role::output)
      move_planned_pages(plan, cb, copy);
    else if (each.role == buffer_role::input)
      each.moved_bytes -= ckernel::cb_pages_waiting(cb) * each.config.page_bytes;
}

}
}
