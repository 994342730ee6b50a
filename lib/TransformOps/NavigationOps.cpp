namespace baton {
class Extension;
void registerNavigationOps(Extension &) {}
} // namespace baton
