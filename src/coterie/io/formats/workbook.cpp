// Excel's .xlsx (ECMA-376): a zip of XML parts for the list of sheets, the shared strings, the styles and each sheet.

#include <zip.h>

#include <chrono>
#include <cmath>
#include <memory>
#include <unordered_map>

#include "coterie/base/message.h"
#include "coterie/data/cells/numbers.h"
#include "coterie/data/cells/words.h"
#include "coterie/io/formats/formats.h"
#include "coterie/io/formats/xml.h"
#include "coterie/io/limits.h"

namespace coterie::io {
namespace {

class Archive {
 public:
  explicit Archive(std::string bytes) : bytes_(std::move(bytes)) {
    zip_source_t* source = zip_source_buffer_create(bytes_.data(), bytes_.size(), 0, nullptr);
    zip_.reset(source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (zip_) return;
    zip_source_free(source);
    throw InputError("malformed_file", "it is a damaged or incomplete .xlsx workbook");
  }

  [[nodiscard]] bool has(const std::string& name) const {
    return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0;
  }

  /// The sizes that the archive states may be false, so the limits are checked on what comes out.
  [[nodiscard]] Xml part(const std::string& name) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen(zip_.get(), name.c_str(), ZIP_FL_NOCASE),
                                                                  zip_fclose);
    std::string content;
    std::string piece(1 << 16, '\0');
    for (zip_int64_t size = 1; size > 0;) {
      size = file ? zip_fread(file.get(), piece.data(), piece.size()) : -1;
      if (size < 0) throw InputError("malformed_file", message("its part {} is missing or damaged", in_quotes(name)));
      content.append(piece, 0, size);
      unpacked_ += size;
      check_expansion(std::ssize(bytes_), unpacked_);
      check_bytes(4 * std::ssize(content));  // With its tree.
      if (unpacked_ > kMaxDocumentBytes)
        throw InputError("size_limit", "it unpacks to more than 2 GB, which is the limit; save it as CSV");
    }
    return {std::move(content), "its part " + in_quotes(name)};
  }

 private:
  std::string bytes_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  Index unpacked_ = 0;
};

/// The text of a string, which may be in runs of several styles.
std::string rich_text(pugi::xml_node string) {
  std::string joined = string.child_value("t");
  for (const pugi::xml_node run : string.children("r")) joined += run.child_value("t");
  return std::string(trim(joined));
}

/// Whether a number format has a part of a date or a time, outside its literals and its [colours].
bool shows_date(std::string_view format) {
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (contains("dmyhsDMYHS", format.substr(at, 1))) return true;
    if (contains("\\_*", format.substr(at, 1))) {
      ++at;
    } else if (format[at] == '"' || format[at] == '[') {
      at = std::min(format.find(format[at] == '[' ? ']' : '"', at + 1), format.size());
    }
  }
  return false;
}

/// "C7" is in column 2.
Index column_of(std::string_view reference) {
  Index number = 0;
  for (std::size_t at = 0; at < std::min<std::size_t>(reference.size(), 3) && is_upper(reference[at]); ++at) {
    number = (number * 26) + (reference[at] - 'A' + 1);
  }
  return number - 1;
}

class Workbook {
 public:
  struct Tab {
    std::string name;
    std::string part;
    bool is_hidden;
  };

  Workbook(std::string bytes, const ReadOptions& options) : archive_(std::move(bytes)), options_(options) {
    if (!archive_.has("xl/workbook.xml")) {
      throw InputError("unsupported_format",
                       "it is a zip archive but no .xlsx workbook; unpack it, or save it as .xlsx");
    }
    std::unordered_map<std::string, std::string> sheet_parts;
    const Xml relationships = archive_.part("xl/_rels/workbook.xml.rels");
    for (const pugi::xml_node link : relationships.root().children("Relationship")) {
      const std::string target = link.attribute("Target").value();
      const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      const std::string_view type = link.attribute("Type").value();
      if (type.ends_with("/worksheet")) sheet_parts[link.attribute("Id").value()] = part;
      if (type.ends_with("/sharedStrings")) read_strings(archive_.part(part));
      if (type.ends_with("/styles")) read_styles(archive_.part(part));
    }
    const Xml book = archive_.part("xl/workbook.xml");
    from_1904_ = book.root().child("workbookPr").attribute("date1904").as_bool();
    for (const pugi::xml_node sheet : book.root().child("sheets").children("sheet")) {
      const auto part = sheet_parts.extract(sheet.attribute("id").value());
      const bool is_hidden = std::string_view(sheet.attribute("state").as_string("visible")) != "visible";
      if (part) tabs.push_back({sheet.attribute("name").value(), part.mapped(), is_hidden});
    }
  }

  /// Also counts the cells that hold something.
  [[nodiscard]] Sheet read(const Tab& tab, Index& filled) {
    const Xml xml = archive_.part(tab.part);
    Sheet sheet;
    Index line = 0;
    for (const pugi::xml_node row : xml.root().child("sheetData").children("row")) {
      line = row.attribute("r").as_uint(line + 1);
      if (line <= options_.skip_lines.value_or(0)) continue;
      Index column = -1;
      for (const pugi::xml_node cell : row.children("c")) {
        column = std::max(column + 1, column_of(cell.attribute("r").value()));
        const std::string content = content_of(cell);
        sheet.put(column, content);
        filled += content.empty() ? 0 : 1;
        text_size_ += std::ssize(content);
        if (content.empty() && !cell.child("f").empty() && std::string_view(cell.attribute("t").value()) != "str") {
          sheet.remarks.warn("uncalculated_formulas",
                             "some formulas have no stored value and count as missing; open and save the workbook");
        }
      }
      check_bytes(text_size_);  // One long shared string can stand in many cells.
      sheet.end_row(line, column + 1);
    }
    return sheet;
  }

  std::vector<Tab> tabs;

 private:
  void read_strings(const Xml& xml) {
    for (const pugi::xml_node string : xml.root().children("si")) {
      strings_.push_back(rich_text(string));
      if (std::ssize(strings_.back()) > kMaxCellBytes)
        throw InputError("size_limit", message("a cell is beyond the limit of {} bytes", kMaxCellBytes));
    }
  }

  void read_styles(const Xml& xml) {
    std::unordered_map<int, bool> own_formats;
    for (const pugi::xml_node format : xml.root().child("numFmts").children("numFmt")) {
      own_formats[format.attribute("numFmtId").as_int()] = shows_date(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : xml.root().child("cellXfs").children("xf")) {
      const int id = style.attribute("numFmtId").as_int();
      const bool built_in_date =
          (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
      date_styles_.push_back(own_formats.contains(id) ? own_formats[id] : built_in_date);
    }
  }

  /// Days since the end of 1899, in which Excel counts a 29 February 1900; or since 1904.
  [[nodiscard]] std::string date_of(double serial) const {
    using namespace std::chrono;
    const sys_days origin = from_1904_ ? sys_days(1904y / 1 / 1) : sys_days(1899y / 12 / (serial < 60 ? 31 : 30));
    const sys_seconds moment = origin + seconds(std::llround(serial * 86400));
    const year_month_day date(floor<days>(moment));
    const hh_mm_ss time(moment - floor<days>(moment));
    const std::string day =
        format_text("{}-{:02}-{:02}", int(date.year()), unsigned(date.month()), unsigned(date.day()));
    const std::string clock =
        format_text("{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count());
    return serial < 1 ? clock : (clock == "00:00:00" ? day : day + " " + clock);
  }

  [[nodiscard]] std::string content_of(pugi::xml_node cell) const {
    constexpr double kYear10000 = 2958466;
    const std::string_view type = cell.attribute("t").as_string("n");
    const std::string_view value = trim(cell.child_value("v"));
    if (type == "inlineStr") return rich_text(cell.child("is"));
    if (value.empty()) return {};
    if (type == "b") return value == "0" ? "FALSE" : "TRUE";
    if (type == "s") {
      const std::size_t index = cell.child("v").text().as_ullong();
      if (index >= strings_.size()) {
        throw InputError("malformed_file",
                         message("cell {} refers to a text that is not there", in_quotes(cell.attribute("r").value())));
      }
      return strings_[index];
    }
    const auto number = type == "n" ? read_number(value) : std::nullopt;
    if (!number) return std::string(value);
    const std::size_t style = cell.attribute("s").as_uint();
    if (style < date_styles_.size() && date_styles_[style] && *number >= 0 && *number < kYear10000) {
      return date_of(*number);
    }
    std::string digits = format_text("{}", *number);
    if (options_.decimal == ',') {
      std::ranges::replace(digits, '.', ',');  // To match the numbers that are typed as text.
    }
    return digits;
  }

  Archive archive_;
  const ReadOptions& options_;
  std::vector<std::string> strings_;
  std::vector<bool> date_styles_;
  bool from_1904_ = false;
  Index text_size_ = 0;
};

const Workbook::Tab& named_tab(const std::vector<Workbook::Tab>& tabs, const std::string& name) {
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
  Workbook book(bytes.rest(kMaxDocumentBytes), options);
  Index most = 0;
  if (!options.sheet.empty()) return book.read(named_tab(book.tabs, options.sheet), most);
  Sheet largest;
  for (const auto& tab : book.tabs) {
    if (tab.is_hidden) continue;
    Index filled = 0;
    Sheet sheet = book.read(tab, filled);
    if (filled <= most) continue;
    most = filled;
    largest = std::move(sheet);
    if (book.tabs.size() > 1) {
      largest.remarks.note("sheet_chosen", message("read the largest sheet, {}; {} picks another", in_quotes(tab.name),
                                                   option("sheet")));
    }
  }
  return largest;
}

}  // namespace coterie::io
