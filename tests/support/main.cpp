#define DOCTEST_CONFIG_IMPLEMENT
#include "support/skip.hpp"

#include <doctest/doctest.h>

#include <cstdio>
#include <filesystem>

namespace {

constexpr int skipped_status = 77;
bool has_skipped = false;

}

void support::skip(const std::string& reason) {
  std::printf("skipped: %s\n", reason.c_str());
  has_skipped = true;
}

bool support::skip_without_vendor_file(const std::string& path) {
  if (std::filesystem::exists(path))
    return false;
  skip("there is no vendor's file " + path);
  return true;
}

int main(int argc, char** argv) {
  const int status = doctest::Context{argc, argv}.run();
  return status == 0 && has_skipped ? skipped_status : status;
}
