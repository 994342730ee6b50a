namespace baton {
class Extension;
void registerHandleOps(Extension &) {}
} // namespace baton
