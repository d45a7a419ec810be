#pragma once

#include "read/svd/defect_log.hpp"

#include <tilehal/description/limits.hpp>

namespace codegen::svd {

/// Counts the parts that `derivedFrom` makes, and refuses a file before they exhaust the memory.
class copy_budget {
public:
  explicit copy_budget(std::uint64_t file_bytes);

  /// Accounts for `count` copies, on behalf of `culprit`.
  void spend(std::uint64_t count, const element& culprit);

  /// Accounts for one step of a search, which costs far less than a copy.
  void spend_step(const element& culprit) { spend(++steps_ % 32 == 0 ? 1 : 0, culprit); }

  /// Accounts for `top` and all below it. Also refuses clusters that derivation nests too deeply.
  void spend_on_tree(const element& top, std::uint32_t clusters = 0);

private:
  std::uint64_t limit_;
  std::uint64_t spent_ = 0;
  std::uint64_t steps_ = 0;
};

inline copy_budget::copy_budget(std::uint64_t file_bytes)
    : limit_{limits::derived_copies + file_bytes / limits::bytes_per_derived_copy} {}

inline void copy_budget::spend(std::uint64_t count, const element& culprit) {
  spent_ += count;
  if (spent_ > limit_)
    refuse_past_limit(culprit, limit_, "parts, copies included, for a file of this size");
}

inline void copy_budget::spend_on_tree(const element& top, std::uint32_t clusters) {
  if (top.kind == part::cluster && ++clusters > limits::cluster_depth)
    refuse_past_limit(top, limits::cluster_depth, "levels of clusters, through derivedFrom");
  // A long text counts as several parts, since every copy repeats it.
  std::uint64_t text_bytes = 0;
  for (const property& given : top.properties)
    text_bytes += given.content.size() * (given.which == tag::dim_index ? 8 : 1);
  spend(1 + text_bytes / 256, top);
  for (const element* child : top.children)
    spend_on_tree(*child, clusters);
}

}
