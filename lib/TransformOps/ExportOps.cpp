namespace baton {
class Extension;
void registerExportOps(Extension &) {}
} // namespace baton
