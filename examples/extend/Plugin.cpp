// The entry point for --load-dialect-plugin.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Register.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Example", "1.0",
          [](mlir::DialectRegistry *registry) {
            example::registerTransformExtension(*registry);
          }};
}
