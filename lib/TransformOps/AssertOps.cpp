namespace baton {
class Extension;
void registerAssertOps(Extension &) {}
} // namespace baton
