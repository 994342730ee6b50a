// A context with every dialect, and the script library.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Driver/Workspace.h"
#include "baton/TransformOps/Register.h"
#include "baton/Version.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace baton;

Workspace::Workspace()
    : context(MLIRContext::Threading::DISABLED), sources(context),
      library(sources) {
  sources.printDiagnostics();
  // Printing ops is what makes failed matches slow.
  context.printOpOnDiagnostic(false);
}

template <typename Plugin>
static llvm::Expected<Plugin> loadPlugin(const std::string &path) {
  auto refuse = [](const Twine &reason) {
    return llvm::createStringError(
        reason + "; a plugin must be built against LLVM " LLVM_VERSION_STRING);
  };
  if (void *library = dlopen(path.c_str(), RTLD_LAZY))
    if (std::optional<std::string> other = findOtherLLVM(library))
      return refuse("'" + path + "' uses LLVM " + *other);
  llvm::Expected<Plugin> plugin = Plugin::load(path);
  if (!plugin)
    return refuse(llvm::toString(plugin.takeError()));
  return *plugin;
}

llvm::Error Workspace::load(const LibraryOptions &options) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerAllPasses();
  registerTransformExtension(registry);
  for (const std::string &path : options.dialectPlugins) {
    llvm::Expected<DialectPlugin> plugin = loadPlugin<DialectPlugin>(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerDialectRegistryCallbacks(registry);
  }
  for (const std::string &path : options.passPlugins) {
    llvm::Expected<PassPlugin> plugin = loadPlugin<PassPlugin>(path);
    if (!plugin)
      return plugin.takeError();
    plugin->registerPassRegistryCallbacks();
  }
  context.appendDialectRegistry(registry);
  return toError(library.addSearchPath(options.includes));
}

FailureOr<Script> Workspace::linkScript(StringRef path,
                                        OwningOpRef<ModuleOp> embedded) {
  if (!path.empty() && !(embedded = loadScript(sources, path)))
    return failure();
  return embedded ? Script::link(std::move(embedded), library)
                  : Script::calling("baton_default", library);
}
