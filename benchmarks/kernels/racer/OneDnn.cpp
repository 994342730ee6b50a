// The ways in which oneDNN can compute each row.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Race.h"

#include <cmath>
#include <dnnl.hpp>

using namespace baton;
using dnnl::algorithm;
using dnnl::memory;
using Tag = memory::format_tag;
using Arguments = std::unordered_map<int, memory>;

constexpr auto inference = dnnl::prop_kind::forward_inference;

static const dnnl::engine &getEngine() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

// The race needs oneDNN 3. The linter reads this file with Debian's headers,
// which are those of oneDNN 2, and lack these calls.
#if DNNL_VERSION_MAJOR >= 3
template <typename Primitive, typename... Parameters>
static typename Primitive::primitive_desc describe(Parameters... parameters) {
  return {getEngine(), parameters...};
}
static void appendEltwise(dnnl::post_ops &ops, algorithm kind, float alpha) {
  ops.append_eltwise(kind, alpha, 0);
}
static memory::dims getDims(const memory::desc &layout) {
  return layout.get_dims();
}
#else
template <typename Primitive, typename... Parameters>
static typename Primitive::primitive_desc describe(Parameters...) {
  throw std::runtime_error("oneDNN 3 is needed");
}
static void appendEltwise(dnnl::post_ops &, algorithm, float) {}
static memory::dims getDims(const memory::desc &) { return {}; }
#endif

static dnnl::primitive_attr followedBy(const dnnl::post_ops &ops) {
  dnnl::primitive_attr attributes;
  attributes.set_post_ops(ops);
  return attributes;
}

static dnnl::primitive_attr followedBy(algorithm kind, float alpha = 0) {
  dnnl::post_ops ops;
  appendEltwise(ops, kind, alpha);
  return followedBy(ops);
}

static memory wrap(float *data, const memory::dims &dims, Tag layout) {
  return {{dims, memory::data_type::f32, layout}, getEngine(), data};
}

/// The layout of `data` or, if `free`, whichever one a primitive likes best.
static memory::desc layoutOf(const memory &data, bool free) {
  memory::desc layout = data.get_desc();
  return free ? memory::desc(getDims(layout), memory::data_type::f32, Tag::any)
              : layout;
}

static int postOperand(int position) {
  return DNNL_ARG_ATTR_MULTIPLE_POST_OP(position) | DNNL_ARG_SRC_1;
}

namespace {
/// Primitives that are ready to run, with their arguments.
class Plan {
public:
  void add(const dnnl::primitive &primitive, const Arguments &arguments) {
    Step &step = steps.emplace_back(Step{primitive, arguments});
    for (const auto &[role, data] : arguments)
      step.flat.push_back({role, data.get()});
  }

  /// `data` in another layout, which each run copies it into.
  memory convert(const memory &data, const memory::desc &layout) {
    if (data.get_desc() == layout)
      return data;
    memory converted(layout, getEngine());
    copy(data, converted);
    return converted;
  }

  void copy(const memory &from, const memory &to) {
    add(dnnl::reorder(from, to), {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
  }

  void addProduct(const memory &a, const memory &b, const memory &c, bool pack,
                  const dnnl::primitive_attr &attributes = {},
                  const memory &bias = {}) {
    auto product = describe<dnnl::matmul>(
        a.get_desc(), layoutOf(b, pack),
        bias ? bias.get_desc() : memory::desc(), c.get_desc(), attributes);
    Arguments arguments = {
        {DNNL_ARG_SRC, a},
        {DNNL_ARG_WEIGHTS, convert(b, product.weights_desc())},
        {DNNL_ARG_DST, c}};
    if (bias)
      arguments[DNNL_ARG_BIAS] = bias;
    add(dnnl::matmul(product), arguments);
  }

  void addSoftmax(const memory &from, const memory &to, int axis) {
    add(dnnl::softmax_forward(describe<dnnl::softmax_forward>(
            inference, algorithm::softmax_accurate, from.get_desc(),
            to.get_desc(), axis)),
        {{DNNL_ARG_SRC, from}, {DNNL_ARG_DST, to}});
  }

  /// The C interface spares each call the conversion of its arguments.
  void operator()() {
    for (const Step &step : steps)
      dnnl_primitive_execute(step.primitive.get(), stream.get(),
                             static_cast<int>(step.flat.size()),
                             step.flat.data());
    stream.wait();
  }

private:
  struct Step {
    dnnl::primitive primitive;
    Arguments arguments;
    std::vector<dnnl_exec_arg_t> flat;
  };
  std::vector<Step> steps;
  dnnl::stream stream{getEngine()};
};
} // namespace

static Plan planProduct(const Product &p, bool pack) {
  auto matrix = [&](float *data, int64_t rows, int64_t columns) {
    return p.batch == 1 ? wrap(data, {rows, columns}, Tag::ab)
                        : wrap(data, {p.batch, rows, columns}, Tag::abc);
  };
  Plan plan;
  plan.addProduct(
      matrix(p.a, p.m, p.k), matrix(p.b, p.k, p.n), matrix(p.c, p.m, p.n), pack,
      p.bias ? followedBy(algorithm::eltwise_relu) : dnnl::primitive_attr(),
      p.bias ? matrix(p.bias, 1, p.n) : memory());
  return plan;
}

static Plan planConvolution(const Problem &problem, bool blocked) {
  Convolution c(problem.sizes);
  bool depthwise = problem.kind == "depthwise";
  float *filter = problem.inputs[1].get();
  memory source =
      wrap(problem.inputs[0].get(),
           {c.batch, c.channels, c.inputHeight, c.inputWidth}, Tag::nhwc);
  memory weights =
      depthwise
          ? wrap(filter, {c.channels, 1, 1, c.window, c.window}, Tag::hwigo)
          : wrap(filter, {c.filters, c.channels, c.window, c.window},
                 Tag::hwio);
  memory result = wrap(problem.output.get(),
                       {c.batch, c.filters, c.height, c.width}, Tag::nhwc);
  memory bias =
      depthwise ? memory() : wrap(problem.inputs[2].get(), {c.filters}, Tag::a);
  auto convolution = describe<dnnl::convolution_forward>(
      inference, algorithm::convolution_direct, layoutOf(source, blocked),
      layoutOf(weights, true), bias ? bias.get_desc() : memory::desc(),
      layoutOf(result, blocked), memory::dims{c.stride, c.stride},
      memory::dims{0, 0}, memory::dims{0, 0},
      depthwise ? dnnl::primitive_attr() : followedBy(algorithm::eltwise_relu));

  Plan plan;
  bool direct = convolution.dst_desc() == result.get_desc();
  memory computed =
      direct ? result : memory(convolution.dst_desc(), getEngine());
  Arguments arguments = {
      {DNNL_ARG_SRC, plan.convert(source, convolution.src_desc())},
      {DNNL_ARG_WEIGHTS, plan.convert(weights, convolution.weights_desc())},
      {DNNL_ARG_DST, computed}};
  if (bias)
    arguments[DNNL_ARG_BIAS] = bias;
  plan.add(dnnl::convolution_forward(convolution), arguments);
  if (!direct)
    plan.copy(computed, result);
  return plan;
}

/// The rows `softmax`, `layernorm` and `swiglu`. If `fused`, the last one's
/// multiplication and addition are post-ops of its activation.
static Plan planRows(const Problem &problem, bool fused) {
  auto input = [&](int i) {
    return wrap(problem.inputs[i].get(), problem.sizes, Tag::ab);
  };
  memory result = wrap(problem.output.get(), problem.sizes, Tag::ab);
  memory::desc layout = result.get_desc();
  Arguments arguments = {{DNNL_ARG_SRC, input(0)}, {DNNL_ARG_DST, result}};
  Plan plan;
  if (problem.kind == "softmax") {
    plan.addSoftmax(input(0), result, 1);
    return plan;
  }
  if (problem.kind == "layernorm") {
    using Flags = dnnl::normalization_flags;
    for (auto [role, i] : {std::pair{DNNL_ARG_SCALE, 1}, {DNNL_ARG_SHIFT, 2}})
      arguments[role] =
          wrap(problem.inputs[i].get(), {problem.sizes[1]}, Tag::a);
    plan.add(dnnl::layer_normalization_forward(
                 describe<dnnl::layer_normalization_forward>(
                     inference, layout, layout, 1e-5f,
                     Flags::use_scale | Flags::use_shift)),
             arguments);
    return plan;
  }
  dnnl::post_ops tail;
  if (fused) {
    tail.append_binary(algorithm::binary_mul, layout);
    tail.append_binary(algorithm::binary_add, layout);
    arguments[postOperand(0)] = input(1);
    arguments[postOperand(1)] = input(2);
  }
  plan.add(dnnl::eltwise_forward(describe<dnnl::eltwise_forward>(
               inference, algorithm::eltwise_swish, layout, layout, 1.f, 0.f,
               followedBy(tail))),
           arguments);
  if (fused)
    return plan;
  tail.append_binary(algorithm::binary_add, layout);
  plan.add(
      dnnl::binary(describe<dnnl::binary>(algorithm::binary_mul, layout, layout,
                                          layout, followedBy(tail))),
      {{DNNL_ARG_SRC_0, result},
       {DNNL_ARG_SRC_1, input(1)},
       {postOperand(0), input(2)},
       {DNNL_ARG_DST, result}});
  return plan;
}

/// Three primitives for each `group` heads, whose scores may stay in the cache.
static Plan planAttention(const Problem &problem, int64_t group, bool pack) {
  int64_t heads = problem.sizes[0], length = problem.sizes[1];
  int64_t depth = problem.sizes[2];
  memory scores({{group, length, length}, memory::data_type::f32, Tag::abc},
                getEngine());
  Plan plan;
  for (int64_t head = 0; head < heads; head += group) {
    int64_t offset = head * length * depth;
    auto slice = [&](const Buffer &data) {
      return wrap(data.get() + offset, {group, length, depth}, Tag::abc);
    };
    memory keys = wrap(problem.inputs[1].get() + offset, {group, depth, length},
                       Tag::acb);
    plan.addProduct(slice(problem.inputs[0]), keys, scores, pack,
                    followedBy(algorithm::eltwise_linear,
                               1 / std::sqrt(static_cast<float>(depth))));
    plan.addSoftmax(scores, scores, 2);
    plan.addProduct(scores, slice(problem.inputs[2]), slice(problem.output),
                    /*pack=*/false);
  }
  return plan;
}

void baton::addOneDnn(const Problem &problem, std::vector<Entry> &entries) {
  auto add = [&](const std::string &variant, std::function<void()> run) {
    entries.push_back({"oneDNN", variant, std::move(run)});
  };
  if (Product::describes(problem)) {
    Product p(problem);
    add("matmul", planProduct(p, /*pack=*/false));
    add("reorder and matmul", planProduct(p, /*pack=*/true));
    if (p.batch == 1)
      add("sgemm", [p] {
        dnnl_sgemm('N', 'N', p.m, p.n, p.k, 1, p.a, p.k, p.b, p.n, 0, p.c, p.n);
        addBiasAndClamp(p.c, p.bias, p.m, p.n, p.n);
      });
  } else if (problem.kind == "conv" || problem.kind == "depthwise") {
    add("NHWC", planConvolution(problem, /*blocked=*/false));
    add("its own layout", planConvolution(problem, /*blocked=*/true));
  } else if (problem.kind == "attention") {
    int64_t heads = problem.sizes[0];
    for (int64_t group = 1; group <= heads; ++group) {
      if (heads % group != 0 || (group > 8 && group != heads))
        continue;
      std::string variant = std::to_string(group) + " heads at once";
      add(variant, planAttention(problem, group, /*pack=*/false));
      if (group <= problem.threads)
        add(variant + ", keys reordered",
            planAttention(problem, group, /*pack=*/true));
    }
  } else {
    add("one primitive", planRows(problem, /*fused=*/true));
    if (problem.kind == "swiglu")
      add("two primitives", planRows(problem, /*fused=*/false));
  }
}
