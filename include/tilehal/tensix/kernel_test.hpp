#pragma once

#include <tilehal/ckernel/scoped_engine.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/tensix/buffer_shape.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/detail/kernel_plan.hpp>
#include <tilehal/tensix/detail/model_of.hpp>
#include <tilehal/tensix/detail/model_run.hpp>
#include <tilehal/tensix/detail/test_buffers.hpp>
#include <tilehal/tensix/detail/tile_access.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tile/plain.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

// Testing a compute kernel without a card:
//
//   tensix::kernel_test test{tensix::blackhole_a0{}};
//   test.input(0, {.pages = 2}, matrix);
//   test.output(16, {.pages = 2});
//   test.run(my_kernel);
//   const auto result = test.result_from_tiles<std::uint16_t>(16, columns);
namespace tilehal::inline TILEHAL_ABI::tensix {

/// Datums that lie side by side, as in an array, a vector or a span.
template <class T>
concept datum_array = requires(const T& datums) { std::as_bytes(std::span{datums}); };

/// Buffers and arguments for a kernel, and the results of its last run. It feeds the inputs and
/// drains the outputs page by page, whenever the kernel would wait for a reader or a writer. Only
/// the buffers must fit L1. Matrices are row-major, and hold their datums as bit patterns.
template <tensix_chip Chip> class kernel_test {
public:
  kernel_options options;                      ///< for the engine
  std::vector<std::uint32_t> arguments;        ///< for `get_arg_val`
  std::vector<std::uint32_t> common_arguments; ///< for `get_common_arg_val`

  kernel_test() = default;
  explicit kernel_test(Chip /*which*/) {}

  /// Makes `cb` an input that gets the bytes of `data`. The last page is filled up with zeros.
  void input(std::uint32_t cb, const buffer_shape& shape, const datum_array auto& data) {
    buffers_.declare(cb, detail::buffer_role::input, shape, std::as_bytes(std::span{data}));
  }

  /// Makes `cb` an input that gets the tiles of a matrix that is `columns` wide. For a format with
  /// shared exponents, the matrix holds Float32 or Float16_b, as the size of its datums says.
  void input_as_tiles(std::uint32_t cb, const buffer_shape& shape, const datum_array auto& matrix,
                      std::size_t columns) {
    const std::span datums{matrix};
    require(columns != 0 && datums.size() % columns == 0, "input_as_tiles: columns",
            "the matrix is not a whole number of such rows");
    const tiling layout =
        tiling_of(shape.format, sizeof datums[0], datums.size() / columns, columns);
    std::vector<std::byte> tiles(layout.tiled_bytes());
    convert<direction::to_tiles>(layout, std::as_bytes(datums), tiles);
    input(cb, shape, tiles);
  }

  /// Makes `cb` an output, whose pages are kept for `result`.
  void output(std::uint32_t cb, const buffer_shape& shape) {
    buffers_.declare(cb, detail::buffer_role::output, shape, {});
  }

  /// Makes `cb` a buffer that only the kernel pushes and pops. Its memory starts as zeros.
  void scratch(std::uint32_t cb, const buffer_shape& shape) {
    buffers_.declare(cb, detail::buffer_role::scratch, shape, {});
  }

  /// Makes `cb` a buffer that only the kernel pushes and pops, with `contents` in its memory but
  /// not pushed. It counts as sharded.
  void scratch(std::uint32_t cb, const buffer_shape& shape, const datum_array auto& contents) {
    buffers_.declare(cb, detail::buffer_role::scratch, shape, std::as_bytes(std::span{contents}));
  }

  /// Runs `kernel` on a new model of the chip. Throws `error`, with the kernel's line, at a call
  /// that has a bad argument, breaks one of the vendor's rules, or would wait for ever.
  void run(std::invocable auto kernel) {
    run_on_model([](void* erased) { (*static_cast<decltype(kernel)*>(erased))(); },
                 static_cast<void*>(&kernel));
  }

  /// Runs a kernel that tilehal_add_kernel built for one CHIP, on a new model of that chip.
  template <tensix_chip BuiltFor> void run(void (*kernel)(BuiltFor)) {
    static_assert(std::is_same_v<BuiltFor, Chip>,
                  "kernel_test: the kernel was built for another chip");
    run([kernel] { kernel(BuiltFor{}); });
  }

  /// Runs the `image` that tilehal_add_kernel built for this chip, on a tile of a simulator or a
  /// card. Fails if a call in it does, or if it neither ends nor asks for pages within `bound`.
  /// Firmware does not check the vendor's rules. This needs host.hpp or simulator.hpp.
  template <class Tile>
  void run(const Tile& target, const datum_array auto& image, wait_bound auto bound) {
    const detail::tile_access<Tile> tile{target};
    static_assert(std::same_as<typename detail::tile_access<Tile>::chip_type, Chip>,
                  "kernel_test: the tile belongs to another chip");
    constexpr std::uint32_t request =
        detail::kernel_plan::address + offsetof(detail::kernel_plan, request);
    tile.stop();
    prepare(tile);
    tile.write_l1(plan_.address, &plan_, sizeof plan_);
    tile.start(std::as_bytes(std::span{image}));
    while (tile.word_is_set(bound, plan_.address)) {
      tile.read_l1(plan_.address, &plan_.signal, sizeof plan_.signal);
      if (plan_.signal != detail::wants_pages)
        break;
      tile.read_l1(request, &plan_.request, sizeof plan_.request);
      plan_.request.pages = buffers_.transfer(plan_.request, tile);
      tile.write_l1(request, &plan_.request, sizeof plan_.request);
      plan_.signal = detail::running;
      tile.write_l1(plan_.address, &plan_.signal, sizeof plan_.signal);
    }
    tile.stop();
    require(plan_.signal == detail::ended, "kernel_test", "the firmware did not end in time");
    tile.read_l1(plan_.address, &plan_, sizeof plan_);
    require(plan_.failure[0] == '\0', "firmware", plan_.failure);
    has_results_ = true;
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

  /// The matrix, `columns` wide, whose tiles the last run pushed to output `cb`. Its height is
  /// whole tiles. For a format with shared exponents, `T` chooses between Float32 and Float16_b by
  /// its size.
  template <class T>
  [[nodiscard]] std::vector<T> result_from_tiles(std::uint32_t cb, std::size_t columns) const {
    const buffer& tiles = output_of(cb);
    const std::size_t strip = tiles_covering(columns) * tile_bytes(tiles.shape.format);
    require(strip != 0 && tiles.data.size() % strip == 0, "result_from_tiles: columns",
            "the output is not a whole number of rows of tiles that wide");
    const std::size_t rows = tiles.data.size() / strip * tile_height;
    std::vector<T> matrix(rows * columns);
    convert<direction::from_tiles>(tiling_of(tiles.shape.format, sizeof(T), rows, columns),
                                   tiles.data, std::as_writable_bytes(std::span{matrix}));
    return matrix;
  }

  /// How many pages of input `cb` the last run did not pop.
  [[nodiscard]] std::size_t pages_left(std::uint32_t cb) const {
    require_run("pages_left: cb", cb, detail::buffer_role::input);
    return buffers_.pages_left(cb, plan_.buffers[cb].pages_waiting);
  }

private:
  using buffer = detail::test_buffers::buffer;
  using direction = tilehal::detail::direction;

  /// The host's plain conversion. Its vector paths would take longer to compile than a test to run.
  template <direction Way>
  static void convert(const tiling& shape, std::span<const std::byte> from,
                      std::span<std::byte> to) {
    const auto job = tilehal::detail::checked_job(shape, Way, from, to);
    constexpr auto one_tile = Way == direction::to_tiles ? tilehal::detail::plain_tilize
                                                         : tilehal::detail::plain_untilize;
    job.for_each_tile_row(0, shape.tile_rows(), [&](const tilehal::detail::region& strip) {
      for (std::size_t index = 0; index < job.tile_columns; ++index)
        one_tile(job, job.tile_of(strip, index));
    });
  }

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

  void require_run(const char* subject, std::uint32_t cb, detail::buffer_role role) const {
    require(cb < ckernel::buffer_count && buffers_[cb].role == role, subject,
            role == detail::buffer_role::input ? "it is not an input" : "it is not an output");
    require(has_results_, subject, "no run has succeeded");
  }

  [[nodiscard]] const buffer& output_of(std::uint32_t cb) const {
    require_run("result: cb", cb, detail::buffer_role::output);
    return buffers_[cb];
  }

  static detail::argument_list listed(const std::vector<std::uint32_t>& words) {
    detail::argument_list list;
    require_in_range("kernel_test: number of arguments", words.size(), 0, list.most);
    for (const std::uint32_t word : words)
      list.words[list.count++] = word;
    return list;
  }

  /// Makes the plan, and gives L1 its first contents.
  void prepare(auto& l1) {
    has_results_ = false;
    plan_ = {};
    plan_.options = options;
    plan_.arguments = listed(arguments);
    plan_.common_arguments = listed(common_arguments);
    buffers_.lay_out(plan_, l1);
  }

  /// The kernel's type is erased, so that each further kernel costs a test nothing to compile.
  void run_on_model(void (*call)(void*), void* kernel) {
    model::coprocessor l1{detail::model_of(Chip{})};
    detail::model_bus bus{l1};
    engine driver{bus, Chip{}, options};
    ckernel::scoped_engine bound{driver};
    prepare(l1);
    detail::kernel_rules<Chip> rules{driver, options};
    declare_shards(rules.of_pages);
    const auto transfer = [&](const detail::page_run& run) { return buffers_.transfer(run, l1); };
    bound.on_wait([&](std::uint32_t cb) { detail::move_planned_pages(plan_, cb, transfer); });
    const auto judged = [&] {
      rules.run([&] { call(kernel); }, [&] { judge_leftovers(rules.of_pages); });
    };
    detail::run_plan(plan_, judged, transfer);
    l1.require_idle();
    has_results_ = true;
  }

  void declare_shards(ckernel::detail::page_rules& rules) const {
    for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb) {
      const buffer& each = buffers_[cb];
      if (each.shape.sharded || (each.role == detail::buffer_role::scratch && !each.data.empty()))
        rules.declare_shard(cb, each.size(), each.role != detail::buffer_role::output);
      else if (each.data.size() == each.size())
        rules.declare_full(cb);
    }
  }

  void judge_leftovers(ckernel::detail::page_rules& rules) const {
    for (std::uint32_t cb = 0; cb < ckernel::buffer_count; ++cb)
      if (const buffer& each = buffers_[cb]; each.role == detail::buffer_role::output)
        rules.finish_output(cb);
      else if (each.role != detail::buffer_role::unused)
        rules.finish_input(cb, buffers_.pages_left(cb, ckernel::cb_pages_waiting(cb)));
  }

  detail::test_buffers buffers_{Chip::l1_bytes};
  detail::kernel_plan plan_; ///< of the last run
  bool has_results_ = false;
};

}
