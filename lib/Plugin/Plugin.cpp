// The entry point for mlir-opt's --load-dialect-plugin.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/Register.h"
#include "baton/Version.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

#include <cstdio>

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  // The host's symbols come before those of the plugin's own libraries.
  if (std::optional<std::string> host = baton::findOtherLLVM(RTLD_DEFAULT)) {
    std::fprintf(stderr,
                 "error: Baton's plugin was built for LLVM %s, but this "
                 "program uses LLVM %s\n",
                 LLVM_VERSION_STRING, host->c_str());
    // MLIR rejects a plugin with no callback.
    return {MLIR_PLUGIN_API_VERSION, "Baton", BATON_VERSION, nullptr};
  }
  return {MLIR_PLUGIN_API_VERSION, "Baton", BATON_VERSION,
          [](mlir::DialectRegistry *registry) {
            baton::registerTransformExtension(*registry);
          }};
}
