// Prepares weights on the host: a matrix as Bfp8_b tiles with tt-metal's bytes, the same on two
// threads, and a batch of small matrices as Float16_b.

#include <tilehal/tile/tilize.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <thread>
#include <vector>

namespace {

/// Untilizes, and returns the largest difference from the original.
float largest_error(const tilehal::tiling& shape, const std::vector<std::byte>& tiles,
                    const std::vector<float>& weights) {
  std::vector<float> back(weights.size());
  tilehal::untilize(shape, tiles, back);

  float worst = 0;
  for (std::size_t i = 0; i < weights.size(); ++i)
    worst = std::max(worst, std::abs(back[i] - weights[i]));
  std::printf("%zu bytes of Float32 became %zu bytes of %s (%s); the largest error is %.4f\n",
              shape.matrix_bytes(), tiles.size(), format_name(shape.tile_format),
              path_name(tilehal::best_vector_path()), static_cast<double>(worst));
  return worst;
}

}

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

  std::vector<std::byte> shared(tiles.size());
  const std::size_t half = shape.tile_rows() / 2;
  std::thread upper{[&] { tilehal::tilize(shape, weights, shared, {.tile_rows = {0, half}}); }};
  tilehal::tilize(shape, weights, shared, {.tile_rows = {.first = half}});
  upper.join();

  const tilehal::tiling formats{.tile_format = tilehal::data_format::Float16_b,
                                .padding = -1.0F,
                                .tile = {.height = 16, .width = 32}};
  const tilehal::tiling tensor = formats.for_tensor({2, 5, 10, 70}); // 10 matrices of 1 x 3 tiles
  std::vector<std::byte> batch(tensor.tiled_bytes());
  tilehal::tilize(tensor, weights, batch);

  const bool close = largest_error(shape, tiles, weights) < 1.0F / 64 &&
                     largest_error(tensor, batch, weights) < 1.0F / 256;
  return close && shared == tiles ? 0 : 1;
}
