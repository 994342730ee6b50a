namespace baton {
class Extension;
void registerLinalgOps(Extension &) {}
} // namespace baton
