#include "logging_engine.hpp"
#include "one_block.hpp"

#include <doctest/doctest.h>

#include <latch>
#include <memory>
#include <thread>

TEST_CASE("files that bind different engines link together") {
  logging_engine engine;
  const ckernel::scoped_engine bound{engine};
  tilize_one_block(0x3000, 3);
  CHECK(tilize_on_first(1).source == 0x1000);
  CHECK(tilize_on_second(2).source == 0x2000);
  CHECK(engine.jobs == 1);
  CHECK(ckernel::get_read_ptr(0) == 0x3000);
}

TEST_CASE("a call with no engine says so") {
  CHECK_THROWS_WITH(ckernel::tilize_init(0, 1, 16), doctest::Contains("ckernel::scoped_engine"));
}

TEST_CASE("scopes nest") {
  logging_engine outer;
  logging_engine inner;
  const ckernel::scoped_engine bound{outer};
  tilize_one_block(0x1000, 1);
  {
    const ckernel::scoped_engine nested{inner};
    CHECK_THROWS_WITH(ckernel::cb_push_back(0, 1), doctest::Contains("cb_configure has not set"));
    tilize_one_block(0x2000, 2);
  }
  CHECK(ckernel::get_read_ptr(0) == 0x1000);
  CHECK(outer.last.block == 1);
  CHECK(inner.last.block == 2);
}

TEST_CASE("the newest living scope is bound, in whatever order scopes end") {
  using scope = ckernel::scoped_engine<logging_engine>;
  logging_engine engines[3];
  auto held = std::make_unique<scope>(engines[0]);
  held = std::make_unique<scope>(engines[1]); // the first ends after the second has begun
  tilize_one_block(0x1000, 1);
  CHECK(engines[1].jobs == 1);

  auto middle = std::make_unique<scope>(engines[0]);
  auto newest = std::make_unique<scope>(engines[2]);
  middle.reset();
  tilize_one_block(0x1000, 1);
  CHECK(engines[2].jobs == 1);
  newest.reset();
  tilize_one_block(0x1000, 1);
  CHECK(engines[1].jobs == 2);
  CHECK(engines[0].jobs == 0);
  held.reset();
  CHECK_THROWS_WITH(ckernel::tilize_init(0, 1, 16), doctest::Contains("has no engine"));
}

TEST_CASE("an inner scope ends the init of an outer one, if they share their engine") {
  logging_engine engine;
  logging_engine other;
  const ckernel::scoped_engine bound{engine};
  tilize_one_block(0x1000, 1);
  ckernel::tilize_init(0, 1, 16);
  const auto tilize_again = [] {
    ckernel::cb_configure(16, {0x10000, 2048, 1, ckernel::data_format::Float16_b});
    ckernel::tilize_block(0, 1, 16);
  };
  {
    const ckernel::scoped_engine between{other};
  }
  CHECK_NOTHROW(tilize_again());
  {
    const ckernel::scoped_engine between{other};
    const ckernel::scoped_engine nested{engine};
  }
  CHECK_THROWS_WITH(tilize_again(), doctest::Contains("no tilize_init is in force"));
}

TEST_CASE("each thread has its own engine") {
  logging_engine engines[2];
  std::latch both_bound{2};
  const auto run = [&](std::uint32_t i) {
    const ckernel::scoped_engine bound{engines[i]};
    both_bound.arrive_and_wait();
    tilize_one_block(0x1000 * (i + 1), i + 1);
  };
  std::thread other{run, 1};
  run(0);
  other.join();
  CHECK(engines[0].last.source == 0x1000);
  CHECK(engines[1].last.source == 0x2000);
}
