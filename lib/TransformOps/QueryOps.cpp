namespace baton {
class Extension;
void registerQueryOps(Extension &) {}
} // namespace baton
