namespace baton {
class Extension;
void registerVectorOps(Extension &) {}
} // namespace baton
