#include "bringup/ai_engine/dump_backend.hpp"

#include "bringup/ai_engine/placement.hpp"
#include "support/failure.hpp"

#include <tilehal/aie/core_dump.hpp>

#include <filesystem>
#include <fstream>

namespace codegen::bringup {
namespace {

using tilehal::aie::core_dump_layout;

/// Reads no more of the file than its header. Throws `tilehal::error` if it is not a whole dump.
core_dump_layout layout_of_dump(const std::string& path, tilehal::aie::device_generation expected) {
  std::error_code problem;
  const std::uint64_t size = std::filesystem::file_size(path, problem);
  if (problem)
    throw std::system_error{problem, "cannot read " + path};
  char start[core_dump_layout::least_header_bytes]{};
  std::ifstream file{std::filesystem::path{path}, std::ios::binary};
  if (!file)
    throw std::system_error{errno, std::generic_category(), "cannot read " + path};
  file.read(start, sizeof start);
  return {std::as_bytes(std::span{start}).first(static_cast<std::size_t>(file.gcount())), size,
          expected};
}

bool is_dump_of(const std::string& path, tilehal::aie::device_generation generation) {
  try {
    layout_of_dump(path, generation);
    return true;
  } catch (const tilehal::error&) {
    return false;
  }
}

/// The end of a refusal, which names the devices under which `path` is a whole dump, if any.
std::string devices_that_fit(const std::string& path) {
  std::string text;
  for (const auto each : described_generations)
    if (is_dump_of(path, each))
      text.append(text.empty() ? "; name the device " : " or ").append(device_for(each));
  return text;
}

/// Passes each call on to the backend of a file.
class file_wrapper : public backend {
public:
  explicit file_wrapper(const std::string& path) : path_{path}, file_{file_backend(path, 0)} {}

  void require_reachable(const catalog& device, const register_site& site) const override {
    file_->require_reachable(device, site);
  }
  void open(const catalog& device, const std::vector<tilehal::address_range>& ranges,
            backend_use use) override {
    file_->open(device, ranges, use);
  }
  std::uint64_t load(const word_access& word) override { return file_->load(word); }
  void store(const word_access& word, std::uint64_t value) override { file_->store(word, value); }

protected:
  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
  std::unique_ptr<backend> file_;
};

class core_dump_file final : public file_wrapper {
public:
  using file_wrapper::file_wrapper;

  void adapt(description::device& chip) const override {
    try {
      layout_ = layout_of_dump(path(), generation_for("--core-dump", chip));
    } catch (const tilehal::error& damage) {
      throw std::runtime_error{path() + ": " + damage.what() + devices_that_fit(path())};
    }
    place_on(layout_.grid(), chip);
  }

  void open(const catalog& device, const std::vector<tilehal::address_range>& /*ranges*/,
            backend_use use) override {
    if (use == backend_use::writes)
      throw usage_error{"a core dump can only be read"};
    file_wrapper::open(device, {{0, layout_.size_bytes() - 1}}, backend_use::harmless_reads);
  }

  std::uint64_t load(const word_access& word) override {
    return file_wrapper::load({layout_.position_of(word.address), word.bits});
  }

private:
  mutable core_dump_layout layout_; ///< set by `adapt`, which is the first to know the generation
};

class plain_file final : public file_wrapper {
public:
  using file_wrapper::file_wrapper;

  void adapt(description::device& chip) const override {
    const auto generation = generation_of(chip);
    if (generation && is_core_dump(*generation))
      throw usage_error{path() +
                        " looks like a core dump: use --core-dump, or add --origin 0 if it "
                        "does stand for the address space"};
  }

private:
  [[nodiscard]] bool is_core_dump(tilehal::aie::device_generation generation) const {
    try {
      // One column with no header lies in the file as it does on the bus.
      const core_dump_layout layout = layout_of_dump(path(), generation);
      return layout.grid().columns > 1 || layout.position_of(0) != 0;
    } catch (const std::exception&) {
      return false;
    }
  }
};

}

std::unique_ptr<backend> core_dump_backend(const std::string& path) {
  return std::make_unique<core_dump_file>(path);
}

std::unique_ptr<backend> file_backend_unless_core_dump(const std::string& path) {
  return std::make_unique<plain_file>(path);
}

}
