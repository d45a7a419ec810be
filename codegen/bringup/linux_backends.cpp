// The backends that map hardware. Other systems compile portable_backends.cpp instead.
#ifdef __linux__

#include "bringup/backend.hpp"
#include "support/failure.hpp"

#include <tilehal/backend/mapped.hpp>

namespace codegen::bringup {
namespace {

/// Maps each range of `Source` by itself, and read-only unless there are writes.
template <class Source> class mapped_source : public backend {
public:
  explicit mapped_source(Source source) : source_{std::move(source)} {}

  void require_reachable(const catalog& device, const register_site& site) const override {
    if (std::is_same_v<Source, tilehal::dev_mem> && device.lacks_base(*site.module))
      throw usage_error{std::string{site.module->name} +
                        " is placed at run time: give its physical address with --base"};
    if (site.node->word_bits > 8 * sizeof(std::uintptr_t))
      throw std::runtime_error{site.name() + " takes a wider access than this processor can make"};
    backend::require_reachable(device, site);
  }

  void open(const catalog& /*device*/, const std::vector<tilehal::address_range>& ranges,
            backend_use use) override {
    ranges_ = ranges;
    for (const tilehal::address_range& each : ranges) {
      if (use == backend_use::writes)
        writable_.emplace_back(source_, each);
      else
        read_only_.emplace_back(source_, each);
    }
  }

  std::uint64_t load(const word_access& word) override {
    const std::size_t index = range_of(word);
    return with_word_type(word.bits, [&]<class T>(T) -> std::uint64_t {
      return writable_.empty() ? read_only_.at(index).template read<native<T>>(word.address)
                               : writable_.at(index).template read<native<T>>(word.address);
    });
  }

  void store(const word_access& word, std::uint64_t value) override {
    with_word_type(word.bits, [&]<class T>(T) {
      writable_.at(range_of(word))
          .template write<native<T>>(word.address, static_cast<native<T>>(value));
    });
  }

private:
  /// A wider access does not compile, and `require_reachable` has refused it.
  template <class T>
  using native = std::conditional_t<sizeof(T) <= sizeof(std::uintptr_t), T, std::uintptr_t>;

  [[nodiscard]] std::size_t range_of(const word_access& word) const {
    const auto holds = [&](const tilehal::address_range& each) {
      return each.first <= word.address && word.address + word.bits / 8 - 1 <= each.last;
    };
    return static_cast<std::size_t>(std::ranges::find_if(ranges_, holds) - ranges_.begin());
  }

  Source source_;
  std::vector<tilehal::address_range> ranges_;
  std::vector<tilehal::mapped> writable_;
  std::vector<tilehal::read_only_mapped> read_only_;
};

template <class Source> std::unique_ptr<backend> mapping_of(Source source) {
  return std::make_unique<mapped_source<Source>>(std::move(source));
}

}

// The file is mapped, since it may be a driver's device file, which needs accesses of exact width.
std::unique_ptr<backend> file_backend(const std::string& path, std::uint64_t origin) {
  return mapping_of(tilehal::plain_file{path, origin});
}

std::unique_ptr<backend> dev_mem_backend() { return mapping_of(tilehal::dev_mem{}); }

std::unique_ptr<backend> pci_backend(const std::string& device, unsigned bar,
                                     std::uint64_t origin) {
  return mapping_of(tilehal::pci_bar{device, bar, origin});
}

std::unique_ptr<backend> uio_backend(const std::string& device, unsigned map,
                                     std::uint64_t origin) {
  return mapping_of(tilehal::uio_map{device, map, origin});
}

}

#endif
