// The ways in which OpenBLAS and libxsmm can compute the rows with products.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Race.h"

#include <algorithm>
#include <cblas.h>
#include <libxsmm.h>

using namespace baton;

void baton::addBiasAndClamp(float *c, const float *bias, int64_t rows,
                            int64_t columns, int64_t pitch) {
  if (!bias)
    return;
  for (int64_t i = 0; i < rows; ++i)
#pragma omp simd
    for (int64_t j = 0; j < columns; ++j)
      c[i * pitch + j] = std::max(c[i * pitch + j] + bias[j], 0.f);
}

/// Entering a parallel region costs as much as a small product.
template <typename Body>
static void forEach(int64_t count, bool parallel, Body body) {
  if (parallel && count > 1) {
#pragma omp parallel for
    for (int64_t i = 0; i < count; ++i)
      body(i);
  } else {
    for (int64_t i = 0; i < count; ++i)
      body(i);
  }
}

static int64_t divideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

void baton::addOpenBlas(const Problem &problem, std::vector<Entry> &entries) {
  if (!Product::describes(problem))
    return;
  Product p(problem);
  auto add = [&](const char *variant, auto multiply) {
    entries.push_back({"OpenBLAS", variant, [=, threads = problem.threads] {
                         forEach(p.batch, threads > 1, [&](int64_t i) {
                           multiply(p.a + i * p.m * p.k, p.b + i * p.k * p.n,
                                    p.c + i * p.m * p.n);
                         });
                         addBiasAndClamp(p.c, p.bias, p.m, p.n, p.n);
                       }});
  };
  auto m = static_cast<int>(p.m), n = static_cast<int>(p.n);
  auto k = static_cast<int>(p.k);
  add("sgemm", [=](float *a, float *b, float *c) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b,
                n, 0, c, n);
  });
  if (m == 1)
    add("sgemv", [=](float *a, float *b, float *c) {
      cblas_sgemv(CblasRowMajor, CblasTrans, k, n, 1, b, n, a, 1, 0, c, 1);
    });
  else if (n == 1)
    add("sgemv", [=](float *a, float *b, float *c) {
      cblas_sgemv(CblasRowMajor, CblasNoTrans, m, k, 1, a, k, b, 1, 0, c, 1);
    });
}

/// libxsmm's kernels are meant for blocks that fit a cache, and its users write
/// the loops around them. These go over panels of B, `width` by `depth`, which
/// they copy first if `pack`. Being column-major, a kernel takes B before A.
static void addBlockedProduct(const Problem &problem, int64_t width,
                              int64_t depth, bool pack,
                              std::vector<Entry> &entries) {
  Product p(problem);
  int64_t panels = divideUp(p.n, width), layers = divideUp(p.k, depth);
  std::vector<libxsmm_smmfunction> kernels;
  for (int64_t j = 0; j < p.n; j += width) {
    for (int64_t l = 0; l < p.k; l += depth) {
      auto pitchB = static_cast<int>(pack ? width : p.n);
      auto pitchA = static_cast<int>(p.k), pitchC = static_cast<int>(p.n);
      float one = 1, beta = l == 0 ? 0 : 1;
      int flags = LIBXSMM_GEMM_FLAG_NONE, prefetch = LIBXSMM_PREFETCH_NONE;
      kernels.push_back(libxsmm_smmdispatch(
          static_cast<int>(std::min(width, p.n - j)), static_cast<int>(p.m),
          static_cast<int>(std::min(depth, p.k - l)), &pitchB, &pitchA, &pitchC,
          &one, &beta, &flags, &prefetch));
      if (!kernels.back())
        return;
    }
  }
  std::string variant = "panels of " + std::to_string(depth) + "x" +
                        std::to_string(width) + (pack ? ", packed" : "");
  if (kernels.size() == 1 && p.batch == 1 && !pack) {
    entries.push_back({"libxsmm", "one kernel", [p, kernel = kernels[0]] {
                         kernel(p.b, p.a, p.c);
                         addBiasAndClamp(p.c, p.bias, p.m, p.n, p.n);
                       }});
    return;
  }
  auto computePanel = [=](int64_t task) {
    static thread_local Buffer copy =
        allocate(p.k * std::max<int64_t>(p.n, 64));
    int64_t i = task / panels, panel = task % panels, j = panel * width;
    int64_t columns = std::min(width, p.n - j);
    float *c = p.c + i * p.m * p.n + j;
    for (int64_t layer = 0, l = 0; layer < layers; ++layer, l += depth) {
      float *b = p.b + (i * p.k + l) * p.n + j;
      if (float *to = pack ? copy.get() : nullptr) {
        for (int64_t row = 0; row < std::min(depth, p.k - l); ++row)
          std::copy_n(b + row * p.n, columns, to + row * width);
        b = to;
      }
      kernels[panel * layers + layer](b, p.a + i * p.m * p.k + l, c);
    }
    addBiasAndClamp(c, p.bias ? p.bias + j : nullptr, p.m, columns, p.n);
  };
  entries.push_back({"libxsmm", variant, [=, threads = problem.threads] {
                       forEach(p.batch * panels, threads > 1,
                               std::cref(computePanel));
                     }});
}

/// Each row of the output is one batch-reduce kernel over the window.
static void addConvolution(const Problem &problem,
                           std::vector<Entry> &entries) {
  Convolution c(problem.sizes);
  auto filters = static_cast<int>(c.filters);
  auto pitch = static_cast<int>(c.stride * c.channels);
  float one = 1, zero = 0;
  int flags = LIBXSMM_GEMM_FLAG_NONE, prefetch = LIBXSMM_PREFETCH_NONE;
  auto kernel = libxsmm_smmdispatch_reducebatch_offs(
      filters, static_cast<int>(c.width), static_cast<int>(c.channels),
      &filters, &pitch, &filters, &one, &zero, &flags, &prefetch);
  if (!kernel)
    return;
  unsigned long long taps = c.window * c.window;
  std::vector<unsigned long long> filterOffsets, inputOffsets;
  for (int64_t tap = 0; tap < c.window * c.window; ++tap) {
    int64_t pixel = tap / c.window * c.inputWidth + tap % c.window;
    filterOffsets.push_back(tap * c.channels * c.filters * sizeof(float));
    inputOffsets.push_back(pixel * c.channels * sizeof(float));
  }
  auto computeRow = [=](int64_t row) {
    int64_t inputRow =
        row / c.height * c.inputHeight + row % c.height * c.stride;
    float *output = problem.output.get() + row * c.width * c.filters;
    kernel(problem.inputs[1].get(),
           problem.inputs[0].get() + inputRow * c.inputWidth * c.channels,
           output, &taps, filterOffsets.data(), inputOffsets.data());
    addBiasAndClamp(output, problem.inputs[2].get(), c.width, c.filters,
                    c.filters);
  };
  entries.push_back({"libxsmm", "batch-reduce", [=, threads = problem.threads] {
                       forEach(c.batch * c.height, threads > 1,
                               std::cref(computeRow));
                     }});
}

void baton::addLibxsmm(const Problem &problem, std::vector<Entry> &entries) {
  libxsmm_init();
  if (problem.kind == "conv")
    addConvolution(problem, entries);
  if (!Product::describes(problem))
    return;
  Product p(problem);
  // Multiples of the kernels' register tiles: 24 wide on AVX2, 64 on AVX-512.
  std::vector<int64_t> widths = {p.n}, depths = {p.k};
  for (int64_t width : {24, 48, 64, 256})
    if (width < p.n)
      widths.push_back(width);
  for (int64_t depth : {16, 64, 256})
    if (depth < p.k)
      depths.push_back(depth);
  for (int64_t width : widths)
    for (int64_t depth : depths)
      for (bool pack : {false, true})
        if (!pack || (width <= 64 && depth >= 64))
          addBlockedProduct(problem, width, depth, pack, entries);
}
