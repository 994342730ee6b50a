namespace baton {
class Extension;
void registerLoweringOps(Extension &) {}
} // namespace baton
