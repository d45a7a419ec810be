#include "sample.hpp"

#include "write/cpp/headers.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/regs_reader.hpp>

#include <random>

using namespace sample;

namespace {

/// Makes small files in which most parts have a defect, and names and places often collide.
class faulty_files {
public:
  explicit faulty_files(unsigned seed) : random_{seed} {}

  std::string next() {
    return file(several([&] {
                  return peripheral(name(), below(4) * 16 + (below(8) == 0 ? 1 : 0), members(2),
                                    properties() + several([&] {
                                      return named("interrupt", name(), tag("value", below(3)));
                                    }));
                }),
                properties());
  }

private:
  int below(unsigned limit) { return static_cast<int>(random_() % limit); }
  std::string any(std::initializer_list<const char*> words) {
    return std::data(words)[below(static_cast<unsigned>(words.size()))];
  }
  std::string sometimes(const std::string& part) { return below(6) == 0 ? part : ""; }

  template <class Make> std::string several(Make make) {
    std::string all;
    for (int count = below(4); count >= 0; --count)
      all += make();
    return all;
  }

  std::string name() {
    std::string result =
        any({"A", "a", "B", "C", "D", "A0", "A_2", "if", "RESERVED", "../x \"{*/\\", "", "E%s"});
    return result + sometimes(any({"<A", "<B", "<A.B"}));
  }

  std::string properties() {
    std::string all = sometimes(tag("size", any({"0", "1", "8", "16", "64", "128", "300", "x"})));
    all += sometimes(tag("access", any({"read-only", "write-only", "writeOnce", "write", "?"})));
    all += sometimes(tag("modifiedWriteValues", any({"oneToClear", "clear", "?"})));
    all += sometimes(tag("resetValue", any({"0", "0x1FF", "0xFFFFFFFFF"})));
    all += sometimes(tag("description", "two\nlines # \\"));
    return all;
  }

  /// Turns a part into an array now and then.
  std::string array(const std::string& kind, const std::string& body) {
    if (below(4) != 0)
      return named(kind, name(), body);
    std::string shape = tag("dim", below(4));
    shape += tag("dimIncrement", any({"0", "1", "4", "16"}));
    shape += sometimes(tag("dimIndex", any({"1-2", "X,X", "A-C", "0,x y", "..,}"})));
    return named(kind, any({"A%s", "B[%s]", "%s", "A", "%s%s"}), shape + body);
  }

  std::string one_field() {
    std::string body = tag("bitOffset", below(36));
    body += tag("bitWidth", any({"1", "1", "2", "8", "70", "0"}));
    body += properties();
    body += sometimes(
        tag("writeConstraint", tag("range", tag("minimum", below(4)) + tag("maximum", 2))));
    for (const char* usage : {"read", "write"})
      body += sometimes(values(tag("usage", usage) + several([&] {
                                 const std::string called = any({"A", "a", "A_2", "A_write", "0"});
                                 return value(called, any({"0", "1", "9", "#1x", "default"}));
                               })));
    return array("field", body);
  }

  std::string members(int depth) {
    return several([&] {
      std::string body =
          tag("addressOffset", any({"0", "4", "8", "12", "16", "2", "0xFFFFFFFFFFFFFFFC"}));
      body += properties();
      if (depth != 0 && below(4) == 0)
        return array("cluster", body + members(depth - 1));
      body += sometimes(tag("alternateGroup", "G"));
      return array("register", body + (below(3) == 0 ? "" : several([&] { return one_field(); })));
    });
  }

  std::mt19937 random_;
};

}

TEST_CASE("whatever its defects, a repaired device passes the checks and survives convert") {
  constexpr unsigned files = 300;
  unsigned repaired = 0;
  for (unsigned seed = 0; seed < files; ++seed) {
    const std::string xml = faulty_files{seed}.next();
    const loaded chip{xml};
    INFO("seed ", seed, ": ", xml);
    if (const diagnostic* error = first_error(chip.found)) {
      REQUIRE_MESSAGE((error->kind == "derived-from-cycle" || error->kind == "limit"),
                      std::string{error->message.view()});
      continue;
    }
    ++repaired;
    REQUIRE(check(chip.result).empty());
    const std::string regs = codegen::write_regs(chip.result);
    const reading again = read_regs(regs);
    REQUIRE_MESSAGE(again.ok(), regs, std::string{first_error(again.found)->message.view()});
    REQUIRE_MESSAGE(check(again.result).empty(), regs);
    diagnostics ignored;
    REQUIRE_MESSAGE((codegen::emit_headers(chip.result, "d", ignored) ==
                     codegen::emit_headers(again.result, "d", ignored)),
                    regs);
  }
  CHECK(repaired > files / 3);
}
