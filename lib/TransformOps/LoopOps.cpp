namespace baton {
class Extension;
void registerLoopOps(Extension &) {}
} // namespace baton
namespace mlir {
class DialectRegistry;
} // namespace mlir
namespace baton {
void registerLoopModels(mlir::DialectRegistry &) {}
} // namespace baton
