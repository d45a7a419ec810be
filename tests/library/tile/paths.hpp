#pragma once

#include <tilehal/tile/vector_path.hpp>

#include <vector>

/// The plain code, and each vector path that this processor can run.
inline std::vector<tilehal::vector_path> available_paths() {
  using enum tilehal::vector_path;
  std::vector<tilehal::vector_path> paths;
  for (const auto path : {plain, avx2, avx512, neon})
    if (is_available(path))
      paths.push_back(path);
  return paths;
}
