#include "bringup/backend.hpp"

#include <tilehal/backend/mock.hpp>

namespace codegen::bringup {
namespace {

class mocked_device : public backend {
public:
  void require_reachable(const catalog& /*device*/, const register_site& /*site*/) const override {}

  void open(const catalog& device, const std::vector<tilehal::address_range>& /*ranges*/,
            backend_use use) override {
    modules_ = &device.map().modules();
    bus_ = std::make_unique<tilehal::mock>(*modules_);
    stays_reset_ = use == backend_use::harmless_reads;
    for (const tilehal::module_spec& each : *modules_)
      renew_after_ += each.layout.node_count;
  }

  std::uint64_t load(const word_access& word) override {
    // A mock remembers each word that it has served. While nothing changes it, a new one gives the
    // same answers, which keeps a dump of a large grid small.
    if (stays_reset_ && bus_->reads() == renew_after_)
      bus_ = std::make_unique<tilehal::mock>(*modules_);
    name_register(word);
    return with_word_type(word.bits,
                          [&]<class T>(T) -> std::uint64_t { return bus_->read<T>(word.address); });
  }

  void store(const word_access& word, std::uint64_t value) override {
    name_register(word);
    with_word_type(word.bits,
                   [&]<class T>(T) { bus_->write<T>(word.address, static_cast<T>(value)); });
  }

private:
  /// Tells the mock which of the registers at the address is meant.
  void name_register(const word_access& word) {
    bus_->use_mode(word.site != nullptr ? word.site->node->mode : 0);
  }

  const std::vector<tilehal::module_spec>* modules_ = nullptr;
  std::unique_ptr<tilehal::mock> bus_;
  bool stays_reset_ = false;
  std::uint64_t renew_after_ = 1 << 14;
};

}

std::unique_ptr<backend> mock_backend() { return std::make_unique<mocked_device>(); }

}
