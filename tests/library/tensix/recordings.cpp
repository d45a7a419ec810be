// Runs every row of wormhole/vectors/index.tsv, on either chip.

#include "machines.hpp"

#include <support/files.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <map>
#include <stdexcept>

using namespace tilehal;
using ckernel::face_fill;

namespace {

template <class T> T choose(const std::string& word, const std::map<std::string, T>& choices) {
  if (!choices.contains(word))
    throw std::runtime_error{"the index has an entry that cannot be run: " + word};
  return choices.at(word);
}

std::uint32_t number(const std::string& text) {
  return static_cast<std::uint32_t>(std::stoul(text));
}

data_format format_named(const std::string& name) {
  const data_format* format = find_format(name.c_str());
  if (format == nullptr)
    throw std::runtime_error{"the index has an unknown format: " + name};
  return *format;
}

/// One row of the index, with its files.
class recording {
public:
  recording(const support::row& row, machine on)
      : name{row.at("name")}, notes_{" " + row.at("notes")},
        formats_{format_named(row.at("in_format")), format_named(row.at("out_format"))},
        expected_{file(".out.bin")} {
    kernel_case& c = run.kernel;
    c.kind = choose<case_kind>(row.at("operation"), {{"tilize", case_kind::tilize},
                                                     {"reduce_col_max", case_kind::reduce_max},
                                                     {"reduce_col_sum", case_kind::reduce_sum},
                                                     {"srca_faces", case_kind::faces},
                                                     {"zero_srca_add", case_kind::whole_tiles}});
    c.block = number(row.at("block"));
    c.faces = number(row.at("num_faces"));
    c.rows = number(row.at("face_r_dim"));
    run.input = file(".in.bin");
    if (c.kind == case_kind::tilize)
      set_up_tilize();
    else
      set_up_two_operands();
    if (on.is_blackhole && formats_.input == data_format::Lf8)
      pad_lf8_maximums();
  }

  /// With `exactly` false, a sum that is not of small integers may differ by a stated bound.
  void check(std::string output, bool exactly) const {
    const kernel_case& c = run.kernel;
    if (gives_faces())
      for (std::size_t tile = c.block; tile-- > 0;)
        output.erase(tile * tile_bytes(formats_.output) + face_bytes() * c.faces,
                     face_bytes() * (4 - c.faces));
    const bool rounded = name.starts_with("sum_") || name.starts_with("avg_");
    if (exactly || !rounded || c.kind != case_kind::reduce_sum) {
      CHECK(first_difference(output, expected_) == -1);
      return;
    }
    REQUIRE(output.size() == expected_.size());
    double bound = c.options.fp32_dest_acc ? 0.0002 : 0.012;
    if (c.options.fidelity == tensix::math_fidelity::lofi)
      bound = 0.05;
    for (std::size_t column = 0; column < width(); ++column)
      CHECK(std::abs(number_at(output, column, formats_.output) -
                     number_at(expected_, column, formats_.output)) <= bound * magnitudes(column));
  }

  /// With no fill, the rows that a face lacks hold what the operation before left there.
  [[nodiscard]] bool needs_fresh_tile() const {
    const kernel_case& c = run.kernel;
    return c.fill == face_fill::none && c.rows < face_height && c.kind != case_kind::whole_tiles;
  }

  std::string name;
  trial run;

private:
  [[nodiscard]] std::string file(const char* suffix) const {
    return support::read_file(support::reference_path("wormhole/vectors/" + name + suffix));
  }

  /// The value of `key=value` in the notes.
  [[nodiscard]] std::string note(const std::string& key, const char* otherwise = nullptr) const {
    const std::size_t found = notes_.find(" " + key + "=");
    if (found == std::string::npos)
      return otherwise != nullptr ? otherwise : throw std::runtime_error{"no note gives " + key};
    const std::size_t start = found + key.size() + 2;
    return notes_.substr(start, notes_.find_first_of(" ;", start) - start);
  }

  [[nodiscard]] bool gives_faces() const {
    return run.kernel.kind == case_kind::faces || run.kernel.kind == case_kind::whole_tiles;
  }
  [[nodiscard]] std::size_t face_bytes() const { return tile_bytes(formats_.output) / 4; }
  [[nodiscard]] std::size_t width() const {
    return std::size_t{run.kernel.block} * (run.kernel.faces == 1 ? 16 : 32);
  }

  /// The one way in which Blackhole's results differ: it widens an Lf8 whose exponent and mantissa
  /// are all ones with ones, and not with zeros. The output is Float16.
  void pad_lf8_maximums() {
    for (std::size_t i = 0; i < run.input.size(); ++i)
      if ((run.input[i] & 0x7F) == 0x7F)
        expected_.at(2 * tiled_index(i / width(), i % width(), width())) = '\xFF';
  }

  /// Finds the options that give the recorded path, the defaults first.
  void set_up_tilize() {
    kernel_case& c = run.kernel;
    if (c.faces != faces_per_tile || c.rows != face_height)
      throw std::runtime_error{"tilize_block makes only whole tiles"};
    run.place(formats_.input, formats_.output, std::size_t{c.block} * tile_bytes(formats_.output));
    for (const int choice : {0, 1, 2}) {
      c.options = {.float32_through_src_a = choice == 1, .bfp8_rounds_twice = choice == 2};
      const tensix::format_path* path = tensix::find_path(formats_, c.options);
      if (path != nullptr && hardware_code(path->unpacked) == number(note("reg")) &&
          hardware_code(path->packed) == number(note("mid")))
        return;
    }
    throw std::runtime_error{"no option gives the recorded formats"};
  }

  void set_up_two_operands() {
    using enum tensix::math_fidelity;
    kernel_case& c = run.kernel;
    run.operand = file(".b.bin");
    c.fill = choose<face_fill>(note("fill"), {{"neginf", face_fill::most_negative},
                                              {"zero", face_fill::zero},
                                              {"none", face_fill::none}});
    c.reload = number(note("reload_srcB")) != 0;
    c.options.fp32_dest_acc = number(note("dst32")) != 0;
    c.options.fidelity = choose<tensix::math_fidelity>(
        note("phases", "4"), {{"1", lofi}, {"2", hifi2}, {"3", hifi3}, {"4", hifi4}});
    run.place(formats_.input, formats_.output,
              gives_faces() ? std::size_t{c.block} * tile_bytes(formats_.output)
                            : width() * datum_bytes(formats_.output),
              number(note("chunks")));
  }

  /// The sum of the magnitudes of the products that make up one result.
  [[nodiscard]] double magnitudes(std::size_t column) const {
    const kernel_case& c = run.kernel;
    double sum = 0;
    for (std::size_t chunk = 0; chunk < c.input.pages; ++chunk)
      for (std::size_t face = c.faces == 1 ? 0 : column / 16 % 2; face < c.faces; face += 2)
        for (std::size_t row = 0; row < c.rows; ++row)
          sum += std::abs(number_at(run.operand, (c.reload ? 0 : 256 * face) + row) *
                          number_at(run.input, chunk * c.input.page_bytes / 2 +
                                                   (face / 2 * 16 + row) * width() + column));
    return sum;
  }

  std::string notes_;
  ckernel::format_pair formats_;
  std::string expected_;
};

/// Runs each recording on a fresh tile, and then all on one, last first.
void check_recordings(machine run) {
  const bool exactly = run.is_simulator;
  const auto index =
      support::parse_tsv(support::read_file(support::reference_path("wormhole/vectors/index.tsv")));
  REQUIRE(!index.empty());
  std::vector<recording> all;
  std::vector<trial> backwards;
  for (const support::row& row : index) {
    INFO(row.at("name"));
    CHECK_NOTHROW(([&] {
      const recording each{row, run};
      each.check(run({each.run})[0], exactly);
      all.push_back(each);
      backwards.insert(backwards.begin(), each.run);
    }()));
  }
  const std::vector<std::string> outputs = run(backwards);
  for (std::size_t i = 0; i < all.size(); ++i) {
    INFO(all[i].name, ", after other operations");
    if (!all[i].needs_fresh_tile())
      all[i].check(outputs[all.size() - 1 - i], exactly);
  }
  MESSAGE(all.size(), " of ", index.size(), " recordings ran");
}

}

ON_ALL_MACHINES(" recordings", check_recordings)
