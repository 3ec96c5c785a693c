#include "coterie/io/formats/xml.h"

#include <cstring>

#include "coterie/base/message.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

template <class Named>
void drop_prefix(Named named) {
  if (const char* colon = std::strchr(named.name(), ':')) named.set_name(std::string(colon + 1).c_str());
}

struct PrefixRemover : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& node) override {
    drop_prefix(node);
    for (const pugi::xml_attribute attribute : node.attributes()) drop_prefix(attribute);
    return depth() < kMaxNesting;
  }
};

}  // namespace

Xml::Xml(std::string utf8, std::string_view what) : text_(std::move(utf8)) {
  // pugixml neither expands a document's own entities nor fetches anything.
  const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!parsed)
    throw InputError("malformed_file",
                     message("{} is damaged at byte {}: {}", what, parsed.offset, parsed.description()));
  PrefixRemover remover;
  if (!document_.traverse(remover))
    throw InputError("size_limit", message("{} is nested more than {} deep, which is the limit", what, kMaxNesting));
}

std::string declared_encoding(std::string_view start) {
  if (!start.starts_with("<?xml")) return {};
  pugi::xml_document prologue;
  prologue.load_buffer(start.data(), std::min(start.find('>'), start.size() - 1) + 1,
                       pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
  return prologue.first_child().attribute("encoding").value();
}

}  // namespace coterie::io
