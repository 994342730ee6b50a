namespace baton {
class Extension;
void registerTilingOps(Extension &) {}
} // namespace baton
