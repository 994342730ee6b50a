// MLIR's language server, with Baton's ops, library and checks.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interpose.h"
#include "baton/Schedule/Inputs.h"
#include "baton/Schedule/Script.h"
#include "baton/TransformOps/Register.h"
#include "baton/Version.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;

static cl::list<std::string>
    includes("I", cl::Prefix, cl::value_desc("path"),
             cl::desc("A file or folder of your own sequences"));

/// Does what `baton check` does to a copy of the document's sequences, and
/// verifies the rest.
static void checkDocument(Block &document, MLIRContext *context) {
  OwningOpRef<ModuleOp> copy = ModuleOp::create(UnknownLoc::get(context));
  IRMapping mapping;
  for (Operation &op : document)
    copy->push_back(op.clone(mapping));
  if (OwningOpRef<ModuleOp> script = extractScript(*copy)) {
    Sources sources(*context);
    Library library(sources);
    if (succeeded(library.addSearchPath(includes)))
      (void)Script::link(std::move(script), library);
  }
  (void)verify(*copy);
}

// The server verifies each document as it parses it, with no hook, and would
// reject every call of a library sequence.
LogicalResult
mlir::parseAsmSourceFile(const llvm::SourceMgr &source, Block *block,
                         const ParserConfig &config, AsmParserState *state,
                         AsmParserCodeCompleteContext *completion) {
  static const auto original = findOriginal<decltype(parseAsmSourceFile)>(
      "_ZN4mlir18parseAsmSourceFileERKN4llvm9SourceMgrEPNS_"
      "5BlockERKNS_12ParserConfigEPNS_14AsmParserStateEPNS_"
      "28AsmParserCodeCompleteContextE");
  // Only the server asks for the parser's state.
  if (!state || completion)
    return original(source, block, config, state, completion);
  const llvm::MemoryBuffer *text =
      source.getMemoryBuffer(source.getMainFileID());
  ParserConfig unverified(config.getContext(), /*verifyAfterParse=*/false);
  if (failed(checkNesting(*text, config.getContext())) ||
      failed(original(source, block, unverified, state, completion)))
    return failure();
  // Succeed even if the checks find errors, so that hover and navigation still
  // work.
  checkDocument(*block, config.getContext());
  return success();
}

int main(int argc, char **argv) {
  cl::extrahelp examples(
      "\nAn editor starts this in place of mlir-lsp-server. Examples:\n"
      "  baton-lsp-server\n"
      "  baton-lsp-server -I my-sequences/\n");
  cl::SetVersionPrinter([](raw_ostream &stream) {
    stream << "baton-lsp-server " BATON_FULL_VERSION "\n";
  });
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerTransformExtension(registry);
  return failed(MlirLspServerMain(argc, argv, registry));
}
