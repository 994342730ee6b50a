namespace baton {
class Extension;
void registerGraphOps(Extension &) {}
} // namespace baton
