#include <tilehal/description/names.hpp>

#include <doctest/doctest.h>

#include <algorithm>

#include <string>

using namespace tilehal::description;

static_assert(std::is_sorted(std::begin(detail::reserved_words), std::end(detail::reserved_words)));

TEST_CASE("an identifier is the manual's name in lower case, made valid") {
  const std::pair<const char*, const char*> cases[] = {{"DMA_BD4_2D_Y", "dma_bd4_2d_y"},
                                                       {"IF", "if_"},
                                                       {"errno", "errno_"},
                                                       {"Linux", "linux_"},
                                                       {"01", "v01"},
                                                       {"CC[3]", "cc3"},
                                                       {"a b-c", "a_b_c"},
                                                       {"../x", "x"},
                                                       {"__asm", "_asm"},
                                                       {"A__B_", "a__b_"},
                                                       {"*/", "unnamed"},
                                                       {"_", "unnamed"},
                                                       {"1.5 V", "v1_5_v"},
                                                       {"\xC2\xB5s", "s"}};
  for (const auto& [name, wanted] : cases)
    CHECK(std::string{identifier(name).view()} == wanted);
}

TEST_CASE("an array drops its index") {
  const std::pair<const char*, const char*> cases[] = {{"DMA_BD%s_2D_Y", "DMA_BD_2D_Y"},
                                                       {"S2MM_%s_Ctrl", "S2MM_Ctrl"},
                                                       {"Lock_%s", "Lock"},
                                                       {"CC[%s]", "CC"},
                                                       {"%s_DATA", "DATA"}};
  for (const auto& [name, wanted] : cases)
    CHECK(std::string{without_index(name).view()} == wanted);
}

TEST_CASE("names that want one identifier are told apart, and plain names keep theirs") {
  vector<member> members(5);
  members[0].name = "EVENT%s";
  members[0].array = {.count = 2};
  members[1].name = "Event";
  members[2].name = "A B";
  members[3].name = "A-B";
  members[4].name = "A_B_2";
  std::string all;
  for (const scope_name& each : name_scope(members))
    all += std::string{each.spelling.view()} + (each.renamed ? "! " : " ");
  CHECK(all == "event_2! event0 event1 event a_b a_b_3! a_b_2 ");
}
