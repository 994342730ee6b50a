// mlir-opt with Baton's ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/Register.h"
#include "baton/Version.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

int main(int argc, char **argv) {
  llvm::cl::extrahelp examples(
      "\nExamples:\n"
      "  baton-opt payload-and-script.mlir --transform-interpreter\n"
      "  baton link schedule.mlir -o linked.mlir\n"
      "  baton-opt payload.mlir \\\n"
      "    --transform-preload-library=transform-library-paths=linked.mlir \\\n"
      "    --transform-interpreter\n");
  llvm::cl::SetVersionPrinter([](llvm::raw_ostream &stream) {
    stream << "baton-opt " BATON_FULL_VERSION "\n";
  });
  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  mlir::registerAllPasses();
  baton::registerTransformExtension(registry);
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "mlir-opt with Baton's ops\n", registry));
}
