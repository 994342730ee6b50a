// Checks and times compiled kernels and libraries on one row, for race.py.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Race.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <dlfcn.h>
#include <map>
#include <random>
#include <sstream>
#include <stdexcept>

using namespace baton;

Buffer baton::allocate(int64_t count) {
  constexpr std::align_val_t line{64};
  return {new (line) float[count],
          [=](float *data) { operator delete[](data, line); }};
}

bool Product::describes(const Problem &problem) {
  return problem.kind == "matmul" || problem.kind == "dense" ||
         problem.kind == "bmm";
}

Product::Product(const Problem &problem)
    : batch(problem.kind == "bmm" ? problem.sizes[0] : 1),
      m(problem.sizes.end()[-3]), n(problem.sizes.end()[-2]),
      k(problem.sizes.back()), a(problem.inputs[0].get()),
      b(problem.inputs[1].get()),
      bias(problem.kind == "dense" ? problem.inputs[2].get() : nullptr),
      c(problem.output.get()) {}

Convolution::Convolution(const std::vector<int64_t> &sizes)
    : batch(sizes[0]), height(sizes[1]), width(sizes[2]), channels(sizes[3]),
      filters(sizes.end()[-3]), window(sizes.end()[-2]), stride(sizes.back()),
      inputHeight((height - 1) * stride + window),
      inputWidth((width - 1) * stride + window) {}

template <typename T>
static std::vector<T> readAll(std::istream &stream) {
  std::vector<T> values;
  for (T value; stream >> value;)
    values.push_back(value);
  return values;
}

/// `counts` has the number of elements of each input, and then of the output.
static Problem makeProblem(const char *row, const char *counts, int threads) {
  Problem problem{.threads = threads};
  std::istringstream words(row), numbers(counts);
  words >> problem.kind;
  problem.sizes = readAll<int64_t>(words);
  std::vector<int64_t> sizes = readAll<int64_t>(numbers);
  problem.outputSize = sizes.back();
  problem.output = allocate(sizes.back());
  sizes.pop_back();
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform(-1, 1);
  for (int64_t size : sizes)
    std::generate_n(problem.inputs.emplace_back(allocate(size)).get(), size,
                    [&] { return uniform(random); });
  return problem;
}

static Entry loadKernel(const Problem &problem, const char *label,
                        const char *path, const char *extents) {
  void *library = dlopen(path, RTLD_NOW);
  void *symbol = library ? dlsym(library, "kernel") : nullptr;
  if (!symbol)
    throw std::runtime_error(dlerror());
  // Pointers and extents are passed alike, and a callee ignores any extra ones.
  std::vector<intptr_t> x;
  for (const Buffer &input : problem.inputs)
    x.push_back(reinterpret_cast<intptr_t>(input.get()));
  x.push_back(reinterpret_cast<intptr_t>(problem.output.get()));
  for (std::istringstream numbers(extents);
       int64_t n : readAll<int64_t>(numbers))
    x.push_back(n);
  x.resize(13);
  auto *kernel = reinterpret_cast<void (*)(...)>(symbol);
  return {label, "", [=] {
            kernel(x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8], x[9],
                   x[10], x[11], x[12]);
          }};
}

#if defined(__AVX512F__)
constexpr int lanes = 16;
#elif defined(__AVX__)
constexpr int lanes = 8;
#else
constexpr int lanes = 4;
#endif
constexpr int peakChains = 12, peakSteps = 20000;

/// Independent chains of multiply-adds, enough to keep the FMA units full.
static void runPeak() {
  using Vector = float __attribute__((vector_size(4 * lanes)));
  static volatile float seed = 0.5f;
  Vector factor = Vector{} + seed, sums[peakChains];
  for (Vector &sum : sums)
    sum = Vector{} + seed;
  for (int step = 0; step < peakSteps; ++step)
    for (Vector &sum : sums)
      sum = sum * factor + factor;
  Vector total{};
  for (Vector sum : sums)
    total += sum;
  for (int lane = 0; lane < lanes; ++lane) [[maybe_unused]]
    volatile float sink = total[lane];
}

namespace {
struct Runner {
  Entry entry;
  bool correct = true;
  int64_t calls = 1;
  std::vector<double> samples;

  double best() const { return *std::ranges::min_element(samples); }
};
} // namespace

/// One thread is timed by its own clock, which stops while another process
/// has its core.
static clockid_t timer = CLOCK_THREAD_CPUTIME_ID;

static double now(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) +
         static_cast<double>(time.tv_nsec) * 1e-9;
}

/// Takes a sample of a millisecond or more, with this entry's data in the
/// cache.
static void sample(Runner &runner) {
  if (runner.samples.empty() || runner.best() < 5e-3)
    runner.entry.run();
  double start = now(timer);
  for (int64_t call = 0; call < runner.calls; ++call)
    runner.entry.run();
  runner.samples.push_back((now(timer) - start) /
                           static_cast<double>(runner.calls));
  runner.calls = static_cast<int64_t>(1 + 1e-3 / std::max(runner.best(), 1e-8));
}

/// Samples the runners in turn, so that a slow spell hits all of them alike.
static void race(std::vector<Runner> &runners, double seconds,
                 int leastRounds) {
  double end = now(CLOCK_MONOTONIC) + seconds;
  for (int round = 0; round < leastRounds || now(CLOCK_MONOTONIC) < end;
       ++round)
    for (Runner &runner : runners)
      sample(runner);
}

static std::vector<float> compute(const Problem &problem, const Entry &entry) {
  float *output = problem.output.get();
  std::fill_n(output, problem.outputSize, NAN);
  entry.run();
  return {output, output + problem.outputSize};
}

/// Allows for reordered sums, by the size of a typical element.
static bool agree(const std::vector<float> &expected,
                  const std::vector<float> &actual) {
  double squares = 0;
  for (double value : expected)
    squares += value * value;
  double typical = std::sqrt(squares / static_cast<double>(expected.size()));
  return std::ranges::equal(expected, actual, [&](double a, double b) {
    return std::abs(a - b) <= 1e-4 * (typical + std::abs(a));
  });
}

/// The fastest right variant of each library, found by a knockout.
static std::vector<Runner> qualify(const Problem &problem,
                                   const std::vector<Entry> &entries,
                                   const std::vector<float> &expected,
                                   double seconds) {
  std::map<std::string, std::vector<Runner>> libraries;
  for (const Entry &entry : entries) {
    if (agree(expected, compute(problem, entry)))
      libraries[entry.library].push_back({entry});
    else
      std::fprintf(stderr, "warning: %s (%s) gives another result\n",
                   entry.library.c_str(), entry.variant.c_str());
  }
  std::vector<Runner> winners;
  for (auto &[name, runners] : libraries) {
    for (int rounds = 2; runners.size() > 1; rounds = 1) {
      race(runners, seconds / 20, rounds);
      std::ranges::sort(runners, {}, &Runner::best);
      runners.resize((runners.size() + 2) / 3);
    }
    winners.push_back({runners.front().entry});
  }
  return winners;
}

static void run(int count, char **arguments) {
  Problem problem =
      makeProblem(arguments[1], arguments[2], std::stoi(arguments[3]));
  double seconds = std::stod(arguments[4]);
  if (problem.threads > 1)
    timer = CLOCK_MONOTONIC;
  std::vector<Entry> entries;
  addOneDnn(problem, entries);
  addOpenBlas(problem, entries);
  addLibxsmm(problem, entries);
  std::vector<float> expected = compute(problem, entries.at(0));
  std::vector<Runner> runners = qualify(problem, entries, expected, seconds);
  for (int i = 5; i + 2 < count; i += 3) {
    Entry kernel =
        loadKernel(problem, arguments[i], arguments[i + 1], arguments[i + 2]);
    runners.push_back({kernel, agree(expected, compute(problem, kernel))});
  }
  runners.push_back(
      {{"peak", std::to_string(2 * lanes * peakChains * peakSteps), runPeak}});
  race(runners, seconds, 4);
  for (Runner &runner : runners) {
    std::ranges::sort(runner.samples);
    std::printf("%s\t%s\t%d\t%.6g\t%.6g\n", runner.entry.library.c_str(),
                runner.entry.variant.c_str(), runner.correct, runner.best(),
                runner.samples[runner.samples.size() / 2]);
  }
}

int main(int count, char **arguments) {
  if (count < 5) {
    std::fputs("usage: racer ROW COUNTS THREADS SECONDS [LABEL LIBRARY "
               "EXTENTS]...\nPrints, for each entry: its label, its variant, "
               "whether it is right, its least and its median time.\nThe "
               "variant of 'peak' is its number of operations.\n",
               stderr);
    return 2;
  }
  try {
    run(count, arguments);
  } catch (const std::exception &error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
