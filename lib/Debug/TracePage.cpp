// Writes a trace as one self-contained web page.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/TracePage.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;
namespace json = llvm::json;

static constexpr unsigned char pageBytes[] = {
#embed "TracePage.html"
};
static const StringRef page = llvm::toStringRef(ArrayRef(pageBytes));
static constexpr StringLiteral placeOfRecords = "<!-- records -->\n";

static json::Value toText(StringRef bytes) { return json::fixUTF8(bytes); }

static json::Array toArray(ArrayRef<TraceEvent::Handle> handles) {
  json::Array array;
  for (const TraceEvent::Handle &handle : handles)
    array.push_back(json::Object{{"name", toText(handle.name)},
                                 {"contents", toText(handle.contents)},
                                 {"consumed", handle.isConsumed}});
  return array;
}

TracePage::TracePage(raw_ostream &stream, Sources &sources)
    : stream(stream), sources(sources) {
  stream << page.split(placeOfRecords).first;
}

TracePage::~TracePage() { stream << page.split(placeOfRecords).second; }

void TracePage::write(StringRef kind, json::Object record) {
  std::string text;
  llvm::raw_string_ostream(text) << json::Value(std::move(record));
  stream << "<script type=\"application/json\" class=\"" << kind << "\">";
  // Only a `<` could end the element early, and JSON has them in strings only.
  llvm::interleave(llvm::split(text, '<'), stream, "\\u003c");
  stream << "</script>\n";
}

void TracePage::add(const TraceEvent &event) {
  json::Object record{{"title", toText(event.title)},
                      {"starts", event.kind == TraceEvent::Kind::Start},
                      {"ends", event.kind == TraceEvent::Kind::End},
                      {"depth", event.depth},
                      {"iteration", event.iteration},
                      {"seconds", event.time.count()},
                      {"folded", event.foldedSteps},
                      {"operands", toArray(event.operands)},
                      {"results", toArray(event.results)},
                      {"failure", toText(event.failure)},
                      {"diff", toText(event.diff)}};
  if (event.position) {
    StringAttr name = event.position.getFilename();
    auto [file, isNew] = files.try_emplace(name, files.size());
    if (isNew)
      write("file", json::Object{{"name", toText(name)},
                                 {"text", toText(sources.getText(name))}});
    record["file"] = file->second;
    record["line"] = event.position.getLine();
  }
  write("event", std::move(record));
}
