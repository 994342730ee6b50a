// An opt tool with Baton's ops and the example's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Register.h"
#include "baton/TransformOps/Register.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  baton::registerTransformExtension(registry);
  example::registerTransformExtension(registry);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "An example opt tool\n", registry));
}
