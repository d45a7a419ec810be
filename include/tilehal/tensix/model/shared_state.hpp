#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/chip.hpp>
#include <tilehal/tensix/model/configuration.hpp>
#include <tilehal/tensix/model/dst_file.hpp>
#include <tilehal/tensix/model/l1_memory.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>
#include <tilehal/tensix/model/source_file.hpp>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// What more than one unit touches. Its parts refer to each other, so it cannot be copied.
struct shared_state {
  explicit shared_state(const chip& of) : facts(of) {}
  shared_state(const shared_state&) = delete;
  shared_state& operator=(const shared_state&) = delete;

  const chip& facts;
  reporter report;
  ordering order;
  configuration config{facts, report, order};
  l1_memory l1{facts.l1_bytes, report, order};
  source_file src_a{report, order, unpacker0};
  source_file src_b{report, order, unpacker1};
  dst_file dst{report, order};
};

}
