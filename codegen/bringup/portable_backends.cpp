// The backends of systems that map no hardware. Linux compiles linux_backends.cpp instead.
#ifndef __linux__

#include "bringup/backend.hpp"
#include "support/failure.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

namespace codegen::bringup {
namespace {

class streamed_file : public backend {
public:
  streamed_file(std::string path, std::uint64_t origin) : path_{std::move(path)}, origin_{origin} {}

  void open(const catalog& /*device*/, const std::vector<tilehal::address_range>& ranges,
            backend_use use) override {
    const std::filesystem::path path{path_};
    const auto mode = use == backend_use::writes ? std::ios::in | std::ios::out : std::ios::in;
    file_.open(path, mode | std::ios::binary);
    require_good();
    const std::uint64_t size = std::filesystem::file_size(path);
    for (const tilehal::address_range& each : ranges)
      if (each.first < origin_ || each.last - origin_ >= size)
        throw std::runtime_error{fmt::format(
            "{:#x}..{:#x} is {} the file: {} has {:#x} bytes, from the address {:#x}", each.first,
            each.last, each.first < origin_ ? "before" : "past", path_, size, origin_)};
  }

  std::uint64_t load(const word_access& word) override {
    return with_word_type(word.bits, [&](auto value) -> std::uint64_t {
      file_.seekg(offset_of(word)).read(reinterpret_cast<char*>(&value), sizeof value);
      require_good();
      return value;
    });
  }

  void store(const word_access& word, std::uint64_t value) override {
    with_word_type(word.bits, [&]<class T>(T) {
      const auto stored = static_cast<T>(value);
      file_.seekp(offset_of(word))
          .write(reinterpret_cast<const char*>(&stored), sizeof stored)
          .flush();
    });
    require_good();
  }

private:
  [[nodiscard]] std::streamoff offset_of(const word_access& word) const {
    return static_cast<std::streamoff>(word.address - origin_);
  }

  void require_good() const {
    if (!file_)
      throw std::system_error{errno, std::generic_category(), "cannot use " + path_};
  }

  std::string path_;
  std::uint64_t origin_;
  std::fstream file_;
};

[[noreturn]] void refuse_hardware() {
  throw usage_error{"--dev-mem, --pci and --uio need Linux; --file and --mock work everywhere"};
}

}

std::unique_ptr<backend> file_backend(const std::string& path, std::uint64_t origin) {
  return std::make_unique<streamed_file>(path, origin);
}

std::unique_ptr<backend> dev_mem_backend() { refuse_hardware(); }

std::unique_ptr<backend> pci_backend(const std::string& /*device*/, unsigned /*bar*/,
                                     std::uint64_t /*origin*/) {
  refuse_hardware();
}

std::unique_ptr<backend> uio_backend(const std::string& /*device*/, unsigned /*map*/,
                                     std::uint64_t /*origin*/) {
  refuse_hardware();
}

}

#endif
