// What the racer and the libraries' entries share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_BENCHMARKS_KERNELS_RACER_RACE_H
#define BATON_BENCHMARKS_KERNELS_RACER_RACE_H

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace baton {

using Buffer = std::shared_ptr<float[]>;

/// Uninitialized, and aligned to a cache line.
Buffer allocate(int64_t count);

/// A row of the suite, with the dense row-major data that every entry uses.
struct Problem {
  std::string kind;
  /// As generate.py takes them.
  std::vector<int64_t> sizes;
  std::vector<Buffer> inputs;
  Buffer output;
  int64_t outputSize = 0;
  int threads = 1;
};

/// The rows `matmul`, `dense` and `bmm`.
struct Product {
  explicit Product(const Problem &problem);
  static bool describes(const Problem &problem);

  int64_t batch, m, n, k;
  /// With a bias comes a ReLU.
  float *a, *b, *bias, *c;
};

/// The rows `conv` and `depthwise`.
struct Convolution {
  explicit Convolution(const std::vector<int64_t> &sizes);

  int64_t batch, height, width, channels, filters, window, stride;
  int64_t inputHeight, inputWidth;
};

/// One way to solve a problem. Whatever depends on the data happens in `run`.
struct Entry {
  std::string library, variant;
  std::function<void()> run;
};

/// The rest of a dense layer, for a product that cannot fuse it. Does nothing
/// without a bias.
void addBiasAndClamp(float *c, const float *bias, int64_t rows, int64_t columns,
                     int64_t pitch);

// Each adds all the ways that its library offers; the racer keeps the fastest.
void addOneDnn(const Problem &problem, std::vector<Entry> &entries);
void addOpenBlas(const Problem &problem, std::vector<Entry> &entries);
void addLibxsmm(const Problem &problem, std::vector<Entry> &entries);

} // namespace baton

#endif // BATON_BENCHMARKS_KERNELS_RACER_RACE_H
