#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <string>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::detail {

static_assert(sizeof(off_t) == 8, "tilehal: physical addresses need -D_FILE_OFFSET_BITS=64");

[[noreturn]] inline void refuse(const std::string& subject, const std::string& problem) {
  fail(subject.c_str(), problem.c_str());
}

/// An open file, or the reason why it did not open.
class descriptor {
public:
  descriptor(const std::string& path, int flags)
      : number_{::open(path.c_str(), flags | O_CLOEXEC)}, error_{number_ < 0 ? errno : 0} {}
  descriptor(descriptor&& other) noexcept
      : number_{std::exchange(other.number_, -1)}, error_{other.error_} {}
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    error_ = other.error_;
    return *this;
  }
  ~descriptor() {
    if (number_ >= 0)
      ::close(number_);
  }

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] int error() const { return error_; }

private:
  int number_;
  int error_;
};

/// Mapped pages, or the reason why they did not map.
class pages {
public:
  pages(const descriptor& file, std::uint64_t offset, std::size_t size, bool writable)
      : start_{::mmap(nullptr, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED,
                      file.number(), static_cast<off_t>(offset))},
        size_{size}, error_{start_ == MAP_FAILED ? errno : 0} {}
  pages(pages&& other) noexcept
      : start_{std::exchange(other.start_, MAP_FAILED)}, size_{other.size_}, error_{other.error_} {}
  pages& operator=(pages&& other) noexcept {
    std::swap(start_, other.start_);
    std::swap(size_, other.size_);
    error_ = other.error_;
    return *this;
  }
  ~pages() {
    if (start_ != MAP_FAILED)
      ::munmap(start_, size_);
  }

  [[nodiscard]] std::uintptr_t start() const { return reinterpret_cast<std::uintptr_t>(start_); }
  [[nodiscard]] int error() const { return error_; }

private:
  void* start_;
  std::size_t size_;
  int error_;
};

inline std::uint64_t page_size() { return static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE)); }

inline bool exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

/// The text of a file in /sys or /proc; empty if it cannot be read.
inline std::string kernel_text(const std::string& path) {
  const descriptor file{path, O_RDONLY};
  std::string text;
  char chunk[4096];
  for (ssize_t size = 0; (size = ::read(file.number(), chunk, sizeof chunk)) > 0;)
    text.append(chunk, static_cast<std::size_t>(size));
  return text;
}

/// The last part of the path that `path` leads to, through any links; empty if there is none.
inline std::string real_name(const std::string& path) {
  char* const resolved = ::realpath(path.c_str(), nullptr);
  std::string name = resolved != nullptr ? std::strrchr(resolved, '/') + 1 : "";
  std::free(resolved);
  return name;
}

}
