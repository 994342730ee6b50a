namespace baton {
class Extension;
void registerParamOps(Extension &) {}
} // namespace baton
