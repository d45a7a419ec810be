#pragma once

#include <tilehal/ckernel/scoped_engine.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/detail/kernel_plan.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/host.hpp>
#include <tilehal/tensix/mock_tile.hpp>
#include <tilehal/tile/tilize.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

// Testing a compute kernel without a card:
//
//   tensix::kernel_test test;
//   test.input(0, {.pages = 2}, matrix);
//   test.output(16, {.pages = 2});
//   test.run(my_kernel);
//   const auto result = test.result_from_tiles<std::uint16_t>(16, columns);
namespace tilehal::inline TILEHAL_ABI::tensix {

/// A circular buffer, as tt-metal's host program would describe it.
struct buffer_shape {
  std::uint32_t pages = 1;
  data_format format = data_format::Float16_b;
  std::uint32_t page_bytes = tile_bytes(format);
  std::uint32_t face_rows = face_height; ///< these two are for `ckernel::cb_set_faces`
  std::uint32_t faces = faces_per_tile;
};

/// Buffers and arguments for a kernel, and the results of its last run. It feeds the inputs and
/// drains the outputs page by page, whenever the kernel would wait for a reader or a writer. All
/// the data must fit L1 at once. Matrices are row-major, and hold their datums as bit patterns.
template <tensix_chip Chip> class kernel_test {
public:
  kernel_options options;
  std::vector<std::uint32_t> arguments;        ///< for `get_arg_val`
  std::vector<std::uint32_t> common_arguments; ///< for `get_common_arg_val`

  kernel_test() = default;
  explicit kernel_test(Chip /*which*/) {}

  /// Makes `cb` an input that gets the bytes of `data`. The last page is filled up with zeros.
  void input(std::uint32_t cb, const buffer_shape& shape,
             const std::ranges::contiguous_range auto& data) {
    declare(cb, detail::buffer_role::input, shape, std::as_bytes(std::span{data}));
  }

  /// Makes `cb` an input that gets the tiles of a matrix that is `columns` wide. For a format with
  /// shared exponents, the matrix holds Float32 or Float16_b, as the size of its datums says.
  void input_as_tiles(std::uint32_t cb, const buffer_shape& shape,
                      const std::ranges::contiguous_range auto& matrix, std::size_t columns) {
    const std::span datums{matrix};
    require(columns != 0 && datums.size() % columns == 0, "input_as_tiles: columns",
            "the matrix is not a whole number of such rows");
    const tiling layout =
        tiling_of(shape.format, sizeof datums[0], datums.size() / columns, columns);
    std::vector<std::byte> tiles(layout.tiled_bytes());
    tilehal::tilize(layout, datums, tiles);
    input(cb, shape, tiles);
  }

  /// Makes `cb` an output, whose pages are kept for `result`.
  void output(std::uint32_t cb, const buffer_shape& shape) {
    declare(cb, detail::buffer_role::output, shape, {});
  }

  /// Makes `cb` a buffer that only the kernel pushes and pops. Its memory starts as zeros.
  void scratch(std::uint32_t cb, const buffer_shape& shape) {
    declare(cb, detail::buffer_role::scratch, shape, {});
  }

  /// The same, with `contents` in its memory but not pushed, as a shard of a tensor is.
  void scratch(std::uint32_t cb, const buffer_shape& shape,
               const std::ranges::contiguous_range auto& contents) {
    declare(cb, detail::buffer_role::scratch, shape, std::as_bytes(std::span{contents}));
  }

  /// Runs `kernel` on a new model of the chip. Fails if a call or the model does, or if the kernel
  /// leaves the coprocessor busy.
  void run(std::invocable auto kernel) {
    mock_tile target{Chip{}};
    model::coprocessor& l1 = target.coprocessor;
    engine driver{target.bus, Chip{}, options};
    ckernel::scoped_engine bound{driver};
    detail::kernel_plan plan = prepare([&](std::uint32_t address, std::span<const std::byte> data) {
      l1.write_l1(address, data.data(), data.size());
    });
    const auto copy = [&](std::uint32_t to, std::uint32_t from, std::uint32_t bytes) {
      std::vector<std::byte> page(bytes);
      l1.read_l1(from, page.data(), bytes);
      l1.write_l1(to, page.data(), bytes);
    };
    bound.on_wait([&](std::uint32_t cb) { detail::move_planned_pages(plan, cb, copy); });
    detail::run_plan(plan, kernel, copy);
    l1.require_idle();
    collect(plan, [&](std::uint32_t address, std::span<std::byte> data) {
      l1.read_l1(address, data.data(), data.size());
    });
  }

  /// The same, for a kernel that tilehal_add_kernel built for one CHIP.
  template <tensix_chip BuiltFor> void run(void (*kernel)(BuiltFor)) {
    static_assert(std::is_same_v<BuiltFor, Chip>,
                  "kernel_test: the kernel was built for another chip");
    run([kernel] { kernel(BuiltFor{}); });
  }

  /// Runs the `image` that tilehal_add_kernel built for this chip, on a tile of a simulator or a
  /// card. Fails if a call in it does, or if it has not ended within `bound`.
  void run(const tile_handle auto& target, const std::ranges::contiguous_range auto& image,
           wait_bound auto bound) {
    static_assert(std::same_as<decltype(detail::chip_of(target)), Chip>,
                  "kernel_test: the tile belongs to another chip");
    stop(target);
    detail::kernel_plan plan = prepare([&](std::uint32_t address, std::span<const std::byte> data) {
      load(target, address, data);
    });
    load(target, plan.address, std::as_bytes(std::span{&plan, 1}));
    start(target, std::as_bytes(std::span{image}));
    const bool ended = wait_for_word(target, bound, plan.address).met;
    stop(target);
    require(ended, "kernel_test", "the firmware did not end in time");
    read_back(target, plan.address, std::as_writable_bytes(std::span{&plan, 1}));
    require(plan.failure[0] == '\0', "firmware", plan.failure);
    collect(plan, [&](std::uint32_t address, std::span<std::byte> data) {
      read_back(target, address, data);
    });
  }

  /// All the pages that the last run pushed to output `cb`, as datums of type `T`.
  template <class T = std::byte>
    requires std::is_trivially_copyable_v<T>
  [[nodiscard]] std::vector<T> result(std::uint32_t cb) const {
    const std::vector<std::byte>& bytes = output_of(cb).data;
    std::vector<T> datums(bytes.size() / sizeof(T));
    if (!datums.empty())
      std::memcpy(datums.data(), bytes.data(), datums.size() * sizeof(T));
    return datums;
  }

  /// The matrix, `columns` wide, that those pages are the tiles of. Its height is whole tiles. For
  /// a format with shared exponents, `T` chooses between Float32 and Float16_b by its size.
  template <class T>
  [[nodiscard]] std::vector<T> result_from_tiles(std::uint32_t cb, std::size_t columns) const {
    const buffer& tiles = output_of(cb);
    const std::size_t strip = tiles_covering(columns) * tile_bytes(tiles.shape.format);
    require(strip != 0 && tiles.data.size() % strip == 0, "result_from_tiles: columns",
            "the output is not a whole number of rows of tiles that wide");
    const std::size_t rows = tiles.data.size() / strip * tile_height;
    std::vector<T> matrix(rows * columns);
    tilehal::untilize(tiling_of(tiles.shape.format, sizeof(T), rows, columns), tiles.data, matrix);
    return matrix;
  }

  /// How many pages of input `cb` the last run did not pop.
  [[nodiscard]] std::size_t pages_left(std::uint32_t cb) const {
    const buffer& given = after_run("pages_left: cb", cb, detail::buffer_role::input);
    return (given.data.size() - given.moved_bytes) / given.shape.page_bytes;
  }

private:
  /// Firmware and its plan lie below this.
  static constexpr std::uint32_t first_address = 0x1'0000;

  struct buffer {
    detail::buffer_role role = detail::buffer_role::unused;
    buffer_shape shape;
    std::vector<std::byte> data;   ///< an input's pages, a scratch buffer's memory, or a result
    std::uint32_t moved_bytes = 0; ///< in the last run
  };

  static tiling tiling_of(data_format format, std::size_t datum_size, std::size_t rows,
                          std::size_t columns) {
    data_format plain = format;
    if (is_block_float(format))
      plain = datum_size == 4 ? data_format::Float32 : data_format::Float16_b;
    require(datum_size == datum_bytes(plain), "kernel_test",
            "the matrix's datums do not have the size of the buffer's format");
    return {rows, columns, plain, format,
            plain == format ? number_rule::standard : number_rule::device};
  }

  void declare(std::uint32_t cb, detail::buffer_role role, const buffer_shape& shape,
               std::span<const std::byte> data) {
    require_in_range("kernel_test: cb", cb, 0, ckernel::buffer_count - 1);
    require_in_range("kernel_test: page_bytes", shape.page_bytes, 1, Chip::l1_bytes);
    require_in_range("kernel_test: pages", shape.pages, 1, Chip::l1_bytes / shape.page_bytes);
    require(shape.page_bytes % line_bytes == 0, "kernel_test: page_bytes",
            "it is not a multiple of 16");
    if (role == detail::buffer_role::scratch)
      require_in_range("scratch: bytes of the contents", data.size(), 0,
                       shape.pages * shape.page_bytes);
    buffers_[cb] = {role, shape, {data.begin(), data.end()}};
    buffers_[cb].data.resize((data.size() + shape.page_bytes - 1) / shape.page_bytes *
                             shape.page_bytes);
  }

  [[nodiscard]] const buffer& after_run(const char* subject, std::uint32_t cb,
                                        detail::buffer_role role) const {
    require(cb < ckernel::buffer_count && buffers_[cb].role == role, subject,
            role == detail::buffer_role::input ? "it is not an input" : "it is not an output");
    require(has_results_, subject, "no run has succeeded");
    return buffers_[cb];
  }

  [[nodiscard]] const buffer& output_of(std::uint32_t cb) const {
    return after_run("result: cb", cb, detail::buffer_role::output);
  }

  static detail::argument_list listed(const std::vector<std::uint32_t>& words) {
    detail::argument_list list;
    require_in_range("kernel_test: number of arguments", words.size(), 0, list.most);
    for (const std::uint32_t word : words)
      list.words[list.count++] = word;
    return list;
  }

  /// Buffers that the test fills come last. A tilize of fewer than 32 rows reads past their end,
  /// and must not meet its own output there.
  [[nodiscard]] std::vector<std::uint32_t> order_in_l1() const {
    std::vector<std::uint32_t> ids;
    for (const bool filled : {false, true})
      for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb)
        if (const buffer& each = buffers_[cb];
            filled == (each.role != detail::buffer_role::output && !each.data.empty()))
          ids.push_back(cb);
    return ids;
  }

  /// Lays L1 out, and writes its first contents. The outputs' stores share what is left over.
  detail::kernel_plan prepare(auto write) {
    has_results_ = false;
    detail::kernel_plan plan{.options = options,
                             .arguments = listed(arguments),
                             .common_arguments = listed(common_arguments),
                             .buffers = {}};
    std::uint32_t next = first_address;
    const auto take = [&](std::size_t bytes) {
      require(bytes <= Chip::l1_bytes - next, "kernel_test",
              "the buffers and inputs do not fit L1");
      next += static_cast<std::uint32_t>(bytes);
      return static_cast<std::uint32_t>(next - bytes);
    };
    std::uint32_t outputs = 0;
    for (const std::uint32_t cb : order_in_l1()) {
      const auto& [role, shape, data, moved_before] = buffers_[cb];
      if (role == detail::buffer_role::unused)
        continue;
      const std::vector<std::byte> zeros(std::size_t{shape.pages} * shape.page_bytes);
      detail::buffer_plan& each = plan.buffers[cb];
      each = {role,
              {take(zeros.size()), shape.page_bytes, shape.pages, shape.format},
              shape.face_rows,
              shape.faces};
      write(each.config.address, zeros);
      if (role == detail::buffer_role::input) {
        each.store = take(data.size());
        each.store_bytes = static_cast<std::uint32_t>(data.size());
      }
      if (role == detail::buffer_role::output)
        ++outputs;
      else if (!data.empty())
        write(role == detail::buffer_role::input ? each.store : each.config.address, data);
    }
    for (detail::buffer_plan& each : plan.buffers)
      if (each.role == detail::buffer_role::output) {
        each.store_bytes = (Chip::l1_bytes - next) / outputs-- / line_bytes * line_bytes;
        each.store = take(each.store_bytes);
      }
    return plan;
  }

  void collect(const detail::kernel_plan& plan, auto read) {
    for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb) {
      buffers_[cb].moved_bytes = plan.buffers[cb].moved_bytes;
      if (buffers_[cb].role == detail::buffer_role::output) {
        buffers_[cb].data.resize(plan.buffers[cb].moved_bytes);
        if (!buffers_[cb].data.empty())
          read(plan.buffers[cb].store, buffers_[cb].data);
      }
    }
    has_results_ = true;
  }

  buffer buffers_[ckernel::buffer_count];
  bool has_results_ = false;
};

}
