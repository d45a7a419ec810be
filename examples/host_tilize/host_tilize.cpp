// Turns a matrix of floats into Bfp8_b tiles and back, then does the same on two threads.

#include <tilehal/tile/tilize.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <thread>
#include <vector>

int main() {
  std::vector<float> weights(std::size_t{100} * 70);
  for (std::size_t i = 0; i < weights.size(); ++i)
    weights[i] = std::sin(static_cast<float>(i));

  const tilehal::tiling shape{.rows = 100,
                              .columns = 70,
                              .matrix_format = tilehal::data_format::Float32,
                              .tile_format = tilehal::data_format::Bfp8_b};
  std::vector<std::byte> tiles(shape.tiled_bytes()); // 4 x 3 tiles, padded with zeros
  tilehal::tilize(shape, weights, tiles);

  std::vector<float> back(weights.size());
  tilehal::untilize(shape, tiles, back);

  float worst = 0;
  for (std::size_t i = 0; i < weights.size(); ++i)
    worst = std::max(worst, std::abs(back[i] - weights[i]));
  std::printf("%zu bytes of Float32 became %zu bytes of Bfp8_b (%s); the largest error is %.4f\n",
              shape.matrix_bytes(), tiles.size(), path_name(tilehal::best_vector_path()),
              static_cast<double>(worst));

  std::vector<std::byte> shared(tiles.size());
  const std::size_t half = shape.tile_rows() / 2;
  std::thread upper{[&] { tilehal::tilize(shape, weights, shared, {.tile_rows = {0, half}}); }};
  tilehal::tilize(shape, weights, shared, {.tile_rows = {.first = half}});
  upper.join();

  return worst < 1.0F / 64 && shared == tiles ? 0 : 1;
}
