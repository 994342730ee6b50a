namespace baton {
class Extension;
void registerChoiceOps(Extension &) {}
} // namespace baton
