#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "coterie/report/report.h"
#include "coterie/report/svg.h"

namespace coterie {

/// One cell of a table on the page.
class Entry {
 public:
  Entry(const std::string& words);
  Entry(const char* words) : Entry(std::string(words)) {}

  /// With a smaller line under it.
  Entry(const std::string& words, const std::string& detail);

  /// The words after the cluster's colour.
  [[nodiscard]] static Entry cluster(Label cluster, const std::string& words, const std::string& detail = {});

  /// A number from 0 to 1, with a bar.
  [[nodiscard]] static Entry gauge(double share);

  /// Starts a row that belongs to the one above.
  [[nodiscard]] static Entry indented(const std::string& words);

  /// One below the other.
  [[nodiscard]] static Entry lines(const std::vector<std::string>& lines);

  /// With an index against the whole, which is 100, beside it. If it `stands_out`, the cell is tinted by its side.
  [[nodiscard]] Entry with_index(double index, bool stands_out) &&;

  [[nodiscard]] static Entry shaded(const std::string& words, Colour background);

 private:
  friend class Page;

  std::string html_;
  std::string attributes_;
};

struct Grid {
  std::vector<Entry> header;
  std::vector<std::vector<Entry>> rows;
  Index text_columns = 1;  ///< These come first, and are set flush left.
};

/// The page, written from top to bottom. It takes plain text only and escapes all of it, so nothing in a user's file
/// can become markup.
class Page {
 public:
  /// Unless `own_title` is empty, it heads the page, and what `title` is given stands below it.
  explicit Page(std::string_view own_title = {});

  /// `kind` is a class of the style sheet.
  void paragraph(std::string_view words, std::string_view kind = {});
  void list(const std::vector<std::string>& items, std::string_view kind);
  void title(std::string_view words);
  void heading(std::string_view words);
  void subheading(std::string_view words);
  void code(std::string_view words);

  /// A box in a cluster's colour that says what it is.
  void card(Label cluster, std::string_view name, std::string_view size, std::string_view description);

  void figure(std::string name, std::string_view title, std::string_view caption, const Svg& svg, double height);
  void table(std::string_view title, std::string_view caption, const Grid& grid);

  [[nodiscard]] Report finish() &&;

 private:
  std::string title_;
  std::string contents_;
  std::string body_;
  std::size_t opening_size_ = 0;  ///< Of the body before its first heading, where the contents go.
  std::vector<Figure> figures_;
  int headings_ = 0;
  int tables_ = 0;
};

}  // namespace coterie
