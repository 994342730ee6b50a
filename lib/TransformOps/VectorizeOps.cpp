namespace baton {
class Extension;
void registerVectorizeOps(Extension &) {}
} // namespace baton
