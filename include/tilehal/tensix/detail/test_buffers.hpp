#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tensix/buffer_shape.hpp>
#include <tilehal/tensix/detail/kernel_plan.hpp>
#include <tilehal/tensix/port.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// The host's side of a `kernel_test`: each buffer's data, which stands for a tensor in DRAM. An
/// `l1` argument is the model, or a tile; both have `write_l1` and `read_l1`.
class test_buffers {
public:
  struct buffer {
    buffer_role role = buffer_role::unused;
    buffer_shape shape;
    std::vector<std::byte> data; ///< an input's pages, a scratch buffer's memory, or a result
    std::size_t fed_bytes = 0;   ///< of an input, in the last run

    [[nodiscard]] std::uint32_t size() const { return shape.pages * shape.page_bytes; }
  };

  explicit test_buffers(std::uint32_t l1_bytes) : l1_bytes_{l1_bytes} {}

  [[nodiscard]] const buffer& operator[](std::uint32_t cb) const { return buffers_[cb]; }

  /// Replaces buffer `cb`. The last page of `data` is filled up with zeros.
  void declare(std::uint32_t cb, buffer_role role, const buffer_shape& shape,
               std::span<const std::byte> data) {
    require_in_range("kernel_test: cb", cb, 0, ckernel::buffer_count - 1);
    require_in_range("kernel_test: page_bytes", shape.page_bytes, 1, l1_bytes_);
    require_in_range("kernel_test: pages", shape.pages, 1, l1_bytes_ / shape.page_bytes);
    require(shape.page_bytes % line_bytes == 0, "kernel_test: page_bytes",
            "it is not a multiple of 16");
    if (role == buffer_role::scratch || shape.sharded)
      require_in_range("kernel_test: bytes of the contents", data.size(), 0,
                       shape.pages * shape.page_bytes);
    buffers_[cb] = {role, shape, {data.begin(), data.end()}};
    buffers_[cb].data.resize((data.size() + shape.page_bytes - 1) / shape.page_bytes *
                             shape.page_bytes);
  }

  /// Gives each buffer its place in `plan`, and writes its first contents. Those that hold data
  /// come last: a tilize of fewer than 32 rows reads past their end, and must not meet its output.
  void lay_out(kernel_plan& plan, auto& l1) {
    std::uint32_t next = first_address;
    for (const bool filled : {false, true})
      for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb) {
        buffer& each = buffers_[cb];
        each.fed_bytes = 0;
        if (each.role == buffer_role::output)
          each.data.clear();
        if (each.role == buffer_role::unused || each.data.empty() == filled)
          continue;
        require(each.size() <= l1_bytes_ - next, "kernel_test", "the buffers do not fit L1");
        const buffer_shape& shape = each.shape;
        plan.buffers[cb] = {each.role,
                            {next, shape.page_bytes, shape.pages, shape.format},
                            shape.face_rows,
                            shape.faces};
        const std::vector<std::byte> zeros(each.size());
        l1.write_l1(next, zeros.data(), zeros.size());
        if (each.role == buffer_role::scratch)
          l1.write_l1(next, each.data.data(), each.data.size());
        next += each.size();
      }
  }

  /// Fills the pages of an input, or takes those of an output. Returns how many it moved.
  std::uint32_t transfer(const page_run& run, auto& l1) {
    require_in_range("kernel_test: cb", run.cb, 0, ckernel::buffer_count - 1);
    buffer& each = buffers_[run.cb];
    std::size_t bytes = std::size_t{run.pages} * each.shape.page_bytes;
    if (each.role == buffer_role::input) {
      const std::size_t left = each.data.size() - each.fed_bytes;
      bytes = bytes < left ? bytes : left;
      l1.write_l1(run.address, each.data.data() + each.fed_bytes, bytes);
      each.fed_bytes += bytes;
    } else {
      const std::size_t before = each.data.size();
      each.data.resize(before + bytes);
      l1.read_l1(run.address, each.data.data() + before, bytes);
    }
    return static_cast<std::uint32_t>(bytes / each.shape.page_bytes);
  }

  /// How many pages of `cb` were not popped, given how many are in its buffer.
  [[nodiscard]] std::size_t pages_left(std::uint32_t cb, std::uint32_t waiting) const {
    const buffer& each = buffers_[cb];
    const std::size_t unfed =
        each.role == buffer_role::input ? each.data.size() - each.fed_bytes : 0;
    return unfed / each.shape.page_bytes + waiting;
  }

private:
  /// Firmware and its plan lie below this.
  static constexpr std::uint32_t first_address = 0x1'0000;

  std::uint32_t l1_bytes_;
  buffer buffers_[ckernel::buffer_count];
};

}
