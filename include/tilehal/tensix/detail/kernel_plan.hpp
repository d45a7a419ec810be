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

/// One buffer of the run.
struct buffer_plan {
  buffer_role role = buffer_role::unused;
  ckernel::buffer_config config = {};
  std::uint32_t face_rows = 0;
  std::uint32_t faces = 0;
  std::uint32_t pages_waiting = 0; ///< set at the end of the run
};

/// Pages that lie side by side in L1, for the host to fill if `cb` is an input, and else to take.
struct page_run {
  std::uint32_t cb = 0;
  std::uint32_t address = 0;
  std::uint32_t pages = 0; ///< the host lowers it to what an input has left
};

/// What firmware tells the host. The host answers `wants_pages` by going back to `running`.
enum firmware_signal : std::uint32_t { running, ended, wants_pages };

/// Some run-time arguments.
struct argument_list {
  static constexpr std::uint32_t most = 256;
  std::uint32_t count = 0;
  std::uint32_t words[most] = {};
};

/// The host copies this into L1 byte for byte, so its layout must be the same in firmware.
struct kernel_plan {
  static constexpr std::uint32_t address = 0x1000; ///< where firmware finds it

  std::uint32_t signal = running;
  page_run request;
  char failure[240] = {}; ///< empty if all went well
  kernel_options options;
  argument_list arguments;
  argument_list common_arguments;
  buffer_plan buffers[ckernel::buffer_count];
};

inline namespace TILEHAL_CKERNEL_BINDING {

/// Fills buffer `cb` if it is an input, or empties it if it is an output. `transfer(run)` has the
/// host move the data, and returns how many pages it moved.
void move_planned_pages(const kernel_plan& plan, std::uint32_t cb, auto transfer) {
  const auto& [address, page_bytes, pages, format] = plan.buffers[cb].config;
  const buffer_role role = plan.buffers[cb].role;
  const bool fills = role == buffer_role::input;
  for (std::uint32_t moved = fills || role == buffer_role::output ? 1 : 0; moved != 0;) {
    const std::uint32_t waiting = ckernel::cb_pages_waiting(cb);
    const std::uint32_t first = fills ? ckernel::get_write_ptr(cb) : ckernel::get_read_ptr(cb);
    const std::uint32_t wanted = fills ? pages - waiting : waiting;
    const std::uint32_t to_end = pages - (first - address) / page_bytes;
    moved = wanted == 0 ? 0 : transfer(page_run{cb, first, wanted < to_end ? wanted : to_end});
    if (fills)
      ckernel::cb_push_back(cb, moved);
    else
      ckernel::cb_pop_front(cb, moved);
  }
}

/// Sets the buffers up, fills the inputs, runs `kernel`, and empties the outputs. Meanwhile the
/// engine must call `move_planned_pages` whenever the kernel would wait.
void run_plan(kernel_plan& plan, auto kernel, auto transfer) {
  ckernel::set_runtime_args({plan.arguments.words, plan.arguments.count},
                            {plan.common_arguments.words, plan.common_arguments.count});
  for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb) {
    const buffer_plan& each = plan.buffers[cb];
    if (each.role == buffer_role::unused)
      continue;
    ckernel::cb_configure(cb, each.config);
    ckernel::cb_set_faces(cb, each.face_rows, each.faces);
    move_planned_pages(plan, cb, transfer);
  }
  kernel();
  for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb)
    if (buffer_plan& each = plan.buffers[cb]; each.role == buffer_role::output)
      move_planned_pages(plan, cb, transfer);
    else if (each.role == buffer_role::input)
      each.pages_waiting = ckernel::cb_pages_waiting(cb);
}

}
}
