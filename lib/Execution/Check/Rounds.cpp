// The kinds of input that a check tries, and how many of each.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Rounds.h"

using namespace llvm;
using namespace baton;

/// Work is counted in vectorized operations of the reference. Cases beyond the
/// essential ones are added up to this much, which takes a few tenths of a
/// second.
static constexpr double workBudget = 1e8;
static constexpr double scalarOperationWork = 4;
/// Of drawing, copying and comparing one element of an argument or a result.
static constexpr double elementWork = 16;
static constexpr size_t mostCases = 400;
static constexpr double largeOperations = 2e6;

StringRef Case::describe() const {
  switch (round) {
  case Round::Typical:
    return "of ordinary magnitude";
  case Round::Whole:
    return "that are small whole numbers";
  case Round::Wide:
    return "of many magnitudes";
  case Round::Special:
    return "that have special values, such as NaN or a type's limits";
  case Round::Extremes:
    return "in which one element decides each reduction";
  case Round::Zeros:
    return "that are mostly zeros";
  case Round::Ones:
    return "that are mostly ones";
  }
  llvm_unreachable("unknown round");
}

bool baton::isLarge(const Workload &workload) {
  return workload.operations > largeOperations;
}

std::vector<Case> baton::planCases(const Workload &workload,
                                   const Traits &traits) {
  bool reduces = false, onlySums = true;
  for (const Traits::Argument &argument : traits.arguments)
    for (const Reduction &reduction : argument.reductions) {
      reduces = true;
      onlySums &= reduction.isSum;
    }
  double work =
      workload.operations * (isLarge(workload) ? 1 : scalarOperationWork);
  for (const Shape &shape : workload.shapes)
    work += elementWork * mlir::ShapedType::getNumElements(shape);

  std::vector<Case> cases;
  std::array<unsigned, size_t(Round::Ones) + 1> variants = {};
  auto add = [&](ArrayRef<Round> rounds) {
    for (Round round : rounds)
      cases.push_back({round, variants[size_t(round)]++});
  };
  using enum Round;
  add({Typical, Whole, Wide, Wide});
  if (!onlySums)
    add({Extremes, Extremes, Zeros, Ones});
  else if (reduces && traits.sumPrecision < 24)
    add({Zeros});
  // Last, so that a fault is reported with finite inputs if it can be.
  add({Special});

  size_t wanted = std::min<double>(mostCases, workBudget / (work + 1));
  size_t essential = cases.size();
  while (cases.size() < wanted)
    // Each case of whole numbers covers only a part of a long sum.
    if (traits.mostTerms > traits.countExactTerms())
      add({Whole, Whole, Whole, Zeros, Whole, Whole, Extremes, Whole, Whole,
           Wide, Whole, Whole, Special, Whole, Whole, Ones});
    else if (reduces)
      add({Zeros, Extremes, Ones, Whole, Special, Extremes, Wide, Zeros,
           Extremes, Whole, Wide});
    else
      add({Whole, Wide, Special, Wide});
  cases.resize(std::max(essential, wanted));
  for (Case &extra : drop_begin(cases, essential))
    extra.isEssential = false;
  return cases;
}
