// Excel's .xlsx (ECMA-376): a package with parts for the list of sheets, the shared strings, the styles and each sheet.

#include <unordered_map>

#include "coterie/base/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/formats/package.h"
#include "coterie/io/formats/worksheet.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

struct Tab {
  std::string name;
  std::string part;
  bool is_hidden;
};

std::string find_workbook(Package& package) {
  std::string part = "xl/workbook.xml";
  for (const Package::Relationship& link : package.relationships("")) {
    if (link.type == "officeDocument") part = link.part;
  }
  if (!package.has(part) || part.ends_with(".bin") || package.has("word/document.xml")) {
    throw InputError("unsupported_format", "it is a zip archive but no .xlsx workbook; unpack it, or save it as .xlsx");
  }
  return part;
}

std::vector<Tab> read_tabs(Package& package, WorkbookTables& tables) {
  const std::string workbook = find_workbook(package);
  std::unordered_map<std::string, std::string> sheet_parts;
  for (const auto& [id, type, part] : package.relationships(workbook)) {
    if (type == "worksheet") sheet_parts[id] = part;
    // Some writers list these parts even when they have nothing to put in them.
    if (type == "sharedStrings" && package.has(part)) tables.read_strings(package.read(part));
    if (type == "styles" && package.has(part)) tables.read_styles(package.read(part));
  }
  const Xml book = package.read(workbook);
  tables.from_1904 = book.root().child("workbookPr").attribute("date1904").as_bool();
  std::vector<Tab> tabs;
  for (const pugi::xml_node sheet : book.root().child("sheets").children("sheet")) {
    const auto part = sheet_parts.extract(sheet.attribute("id").value());
    const bool is_hidden = std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
    if (part) tabs.push_back({sheet.attribute("name").value(), part.mapped(), is_hidden});
  }
  return tabs;
}

const Tab& named_tab(const std::vector<Tab>& tabs, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& tab : tabs) {
    if (lowercase(tab.name) == lowercase(name)) return tab;
    names.push_back(in_quotes(tab.name));
  }
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (std::to_string(i + 1) == name) return tabs[i];
  }
  throw InputError("unknown_sheet",
                   message("it has no sheet {}; its sheets are {}", in_quotes(name), first_few(names, 20)));
}

}  // namespace

Sheet read_workbook(Bytes& bytes, const ReadOptions& options) {
  Package package(bytes.rest(kMaxDocumentBytes));
  WorkbookTables tables;
  const std::vector<Tab> tabs = read_tabs(package, tables);
  const Tab* const named = options.sheet.empty() ? nullptr : &named_tab(tabs, options.sheet);
  Sheet largest;
  Index max_cells = 0;
  for (const Tab& tab : tabs) {
    if (named == nullptr ? tab.is_hidden : &tab != named) continue;
    const Xml worksheet = package.read(tab.part);
    const Index cells = count_cells(worksheet);
    if (cells <= max_cells) continue;
    max_cells = cells;
    largest = read_worksheet(worksheet, tables, options.skip_lines.value_or(0));
    if (named != nullptr || tabs.size() == 1) continue;
    largest.remarks.note("sheet_chosen",
                         message("read the largest sheet, {}; {} picks another", in_quotes(tab.name), option("sheet")));
  }
  return largest;
}

}  // namespace coterie::io
