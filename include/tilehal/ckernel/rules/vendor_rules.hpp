#pragma once

#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/ckernel/rules/dst_rules.hpp>
#include <tilehal/ckernel/rules/judge.hpp>
#include <tilehal/ckernel/rules/page_rules.hpp>
#include <tilehal/ckernel/rules/setup_rules.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdio>
#include <string_view>

namespace ckernel::inline TILEHAL_ABI::detail {

/// The three sets of rules. They are a base, so that they exist before the watcher refers to them.
struct rule_sets {
  judge shared;
  dst_rules of_dst{shared};
  page_rules of_pages{shared, of_dst};
  setup_rules of_setup{shared, of_dst};
};

/// Judges one run of a kernel by the rules of tt-metal on a card, whatever the engine would
/// forgive. It needs a `scoped_engine`, and knows nothing of the engine in it.
class vendor_rules : public rule_sets, private watcher {
public:
  vendor_rules() : rule_sets{judge{state()}}, watcher{of_setup, of_dst, of_pages} {}

  vendor_rules(const vendor_rules&) = delete;
  vendor_rules& operator=(const vendor_rules&) = delete;

  /// Runs `kernel` under the rules, and then `at_end`, which judges the buffers. The failure of any
  /// call starts with that call's file and line.
  void run(auto&& kernel, auto at_end) {
    engine().watched_by = this;
#if defined(__cpp_exceptions)
    try {
#endif
      kernel();
      engine().watched_by = nullptr;
      in_call = true; // the rules name the call to blame
      of_setup.finish();
      of_dst.finish();
      at_end();
#if defined(__cpp_exceptions)
    } catch (const tilehal::error& failed) {
      if (!in_call)
        throw;
      char place[148];
      std::snprintf(place, sizeof place, "%.80s:%u: %.48s", file_name(shared.call),
                    shared.call.line, shared.call.name);
      tilehal::fail(place, without_call(failed.what()));
    }
#endif
  }

protected:
  ~vendor_rules() = default;

  void begin(const char* name, const kernel_call& where) override {
    shared.call = where;
    shared.call.name = name;
    in_call = true;
  }

private:
  /// A failure's text without the name of a call at its start. Calls are built from others, so that
  /// name may not be the one that the kernel wrote.
  [[nodiscard]] const char* without_call(const char* text) const {
    const std::string_view whole{text};
    const std::string_view word = whole.substr(0, whole.find_first_of(": "));
    const bool is_call = word == shared.call.name || word.find('_') != std::string_view::npos;
    return is_call && whole.substr(word.size()).starts_with(": ") ? text + word.size() + 2 : text;
  }
};

}
