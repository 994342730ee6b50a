// The entry point for mlir-opt's --load-dialect-plugin.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/Register.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "llvm/Config/llvm-config.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Baton", LLVM_VERSION_STRING,
          [](mlir::DialectRegistry *registry) {
            baton::registerTransformExtension(*registry);
          }};
}
