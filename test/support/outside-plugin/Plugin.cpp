// Someone else's plugin: a dialect, and passes that misbehave on request.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

#include <csignal>

using namespace mlir;

namespace {

struct OutsideDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OutsideDialect)

  explicit OutsideDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<OutsideDialect>()) {
    allowUnknownOperations();
  }
  static StringRef getDialectNamespace() { return "outside"; }
};

int recurse(volatile int *depth) {
  volatile int deeper = *depth + 1;
  return deeper < 0 ? 0 : recurse(&deeper) + deeper;
}

struct OutsidePass : PassWrapper<OutsidePass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(OutsidePass)

  OutsidePass() = default;
  OutsidePass(const OutsidePass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "outside"; }

  void runOnOperation() override {
    volatile int depth = 0;
    if (action == "fault")
      raise(SIGSEGV);
    if (action == "abort")
      abort();
    if (action == "fatal")
      llvm::report_fatal_error("the pass gave up");
    if (action == "recurse")
      recurse(&depth);
    if (action == "stray" || action == "spoil")
      getOperation()->getPrevNode()->walk([&](Operation *op) {
        Builder builder(op);
        if (op->hasAttr("value"))
          op->setAttr("value", action == "stray" ? builder.getF32FloatAttr(2)
                                                 : builder.getF64FloatAttr(2));
      });
    getOperation()->setAttr("outside.visited", UnitAttr::get(&getContext()));
  }

  Option<std::string> action{*this, "action"};
};

} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "Outside", LLVM_VERSION_STRING,
      [](DialectRegistry *registry) { registry->insert<OutsideDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Outside", LLVM_VERSION_STRING,
          [] { PassRegistration<OutsidePass>(); }};
}
