#include "coterie/report/page.h"

#include <algorithm>
#include <cmath>

#include "coterie/base/text.h"
#include "coterie/report/words.h"

namespace coterie {
namespace {

// A user's text can be of any length, and a list of any size.
constexpr Index kLongestEntry = 300;
constexpr Index kLongestItem = 600;
constexpr Index kLongestParagraph = 20'000;
constexpr Index kMaxItems = 40;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
html { background: #fff; color: #1c2128; print-color-adjust: exact; -webkit-print-color-adjust: exact;
  font: 15px/1.55 -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; }
main { max-width: 800px; margin: 0 auto; padding: 40px 24px 64px; }
h1 { font-size: 2rem; line-height: 1.2; margin: 0 0 .7rem; letter-spacing: -.01em; }
h2 { font-size: 1.3rem; margin: 2.4rem 0 .8rem; padding-top: 1rem; border-top: 1px solid #d5dae0; }
h3 { font-size: 1rem; margin: 1.5rem 0 .4rem; }
h2, h3 { break-after: avoid; }
p, li { margin: 0 0 .7rem; overflow-wrap: break-word; }
.kicker { color: #59626e; font-size: .85rem; margin-bottom: .4rem; }
.subtitle { font-size: 1.25rem; color: #3f4752; }
.card { border-left: 6px solid; background: #f6f7f9; padding: .6rem .9rem; margin: 0 0 .6rem; break-inside: avoid; }
.card h3 { margin: 0; font-size: 1.08rem; overflow-wrap: anywhere; }
.card h3 span { float: right; margin-left: 1em; font-weight: normal; font-size: .95rem; color: #3f4752; }
.card p { margin: .2rem 0 0; }
.card p:empty { display: none; }
.lead { font-size: 1.1rem; }
.prose, .references { font-family: Georgia, "Times New Roman", serif; }
.prose { font-size: 1.07rem; }
.warnings, .references { list-style: none; padding: 0; }
.warnings li { background: #fff6e5; border-left: 4px solid #d55e00; padding: .55rem .9rem; break-inside: avoid; }
.warnings li::before { content: "Warning: "; font-weight: bold; }
.rows { border: 1.5px solid #d55e00; padding: .5rem .9rem; }
.references li { font-size: .93rem; margin: 0 0 .3rem 1.5em; text-indent: -1.5em; }
.notes { padding-left: 1.2rem; }
.notes li { margin-bottom: .2rem; }
nav { margin-top: 1.2rem; font-size: .87rem; display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; }
a { color: #0b5c99; text-decoration: none; }
a:hover { text-decoration: underline; }
figure { margin: 1.3rem 0 1.8rem; break-inside: avoid; }
figure svg { display: block; width: 100%; height: auto; }
figure image { image-rendering: pixelated; }
figcaption { font-size: .87rem; line-height: 1.45; color: #3f4752; margin: .5rem 0; overflow-wrap: break-word; }
figcaption b { color: #1c2128; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .87rem; line-height: 1.3; font-variant-numeric: tabular-nums;
  border-top: 1.5px solid #1c2128; border-bottom: 1.5px solid #1c2128; }
th, td { padding: .33rem .55rem; text-align: right; vertical-align: top; white-space: nowrap; }
th { border-bottom: 1px solid #1c2128; white-space: normal; }
th small { white-space: nowrap; }
tr + tr td { border-top: 1px solid #e7eaee; }
tr { break-inside: avoid; }
tr:has([data-indented]) td { border-top: 0; padding-top: .12rem; padding-bottom: .12rem; }
.index { display: inline-block; min-width: 2.3em; margin-left: .3em; color: #59626e; font-size: .76rem; }
[data-indented] { padding-left: 1.5rem !important; color: #3f4752; }
.text { text-align: left; white-space: normal; max-width: 28em; overflow-wrap: break-word; }
small { display: block; color: #59626e; font-size: .76rem; font-weight: normal; }
.key { display: inline-block; width: .8em; height: .8em; margin-right: .4em; border-radius: 2px; }
.gauge { display: inline-block; width: 3.6em; height: .6em; margin-left: .5em; background: #e7eaee; }
.gauge i { display: block; height: 100%; background: #59626e; }
pre { background: #f4f6f8; padding: .8rem 1rem; white-space: pre-wrap; overflow-wrap: anywhere; user-select: all;
  font: .82rem/1.5 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; break-inside: avoid; }
pre span { display: inline-block; }
@page { margin: 16mm; }
@media print {
  html { font-size: 9.5pt; }
  main { max-width: none; padding: 0; }
  nav { display: none; }
  th, td { white-space: normal; padding: .25rem .35rem; }
  figure svg { max-height: 185mm; }
  #consensus svg { max-height: 135mm; }
  h2 { margin-top: 1.4rem; }
}
</style>
)";

std::string element(std::string_view tag, std::string_view kind, std::string_view html) {
  return format_text("<{0}{1}>{2}</{0}>\n", tag, kind.empty() ? "" : format_text(" class=\"{}\"", kind), html);
}

std::string caption_of(std::string_view kind, Index number, std::string_view title, std::string_view caption) {
  return format_text("<figcaption><b>{} {}. {}.</b> {}</figcaption>\n", kind, number,
                     escaped(shortened(title, kLongestItem)), escaped(shortened(caption, kLongestParagraph)));
}

}  // namespace

Entry::Entry(const std::string& words) : html_(escaped(shortened(words, kLongestEntry))) {}

Entry::Entry(const std::string& words, const std::string& detail) : Entry(words) {
  if (!detail.empty()) html_ += format_text("<small>{}</small>", Entry(detail).html_);
}

Entry Entry::cluster(Label cluster, const std::string& words, const std::string& detail) {
  Entry entry(words, detail);
  entry.html_.insert(0,
                     format_text(R"(<span class="key" style="background:{}"></span>)", hex(cluster_colour(cluster))));
  return entry;
}

Entry Entry::gauge(double share) {
  Entry entry(to_step(share, 0.01));
  entry.html_ +=
      format_text(R"(<span class="gauge"><i style="width:{:.0f}%"></i></span>)", std::isnan(share) ? 0 : 100 * share);
  entry.attributes_ = R"( style="white-space:nowrap")";
  return entry;
}

Entry Entry::indented(const std::string& words) {
  Entry entry(words);
  entry.attributes_ = " data-indented";
  return entry;
}

Entry Entry::lines(const std::vector<std::string>& lines) {
  Entry entry("");
  for (const std::string& line : lines) entry.html_ += element("div", {}, Entry(line).html_);
  return entry;
}

Entry Entry::with_index(double index, bool stands_out) && {
  if (!std::isfinite(index)) return std::move(*this);
  html_.insert(std::min(html_.find("<small>"), html_.size()),
               format_text(R"(<span class="index">{}</span>)", to_step(index, 1)));
  if (stands_out) attributes_ = format_text(R"( style="background:{}")", index > 100 ? "#fde4cf" : "#dcebf7");
  return std::move(*this);
}

Entry Entry::shaded(const std::string& words, Colour background) {
  Entry entry(words);
  entry.attributes_ = format_text(R"( style="background:{};color:{}")", hex(background), hex(legible_on(background)));
  return entry;
}

Page::Page(std::string_view own_title) : title_(escaped(shortened(own_title, kLongestItem))) {}

void Page::paragraph(std::string_view words, std::string_view kind) {
  body_ += element("p", kind, escaped(shortened(words, kLongestParagraph)));
}

void Page::list(const std::vector<std::string>& items, std::string_view kind) {
  std::string html;
  for (Index i = 0; i < std::min(std::ssize(items), kMaxItems); ++i) {
    html += element("li", {}, escaped(shortened(items[i], kLongestItem)));
  }
  if (std::ssize(items) > kMaxItems)
    html += element("li", {}, format_text("And {} more.", std::ssize(items) - kMaxItems));
  if (!items.empty()) body_ += element("ul", kind, html);
}

void Page::title(std::string_view words) {
  const bool has_own = !title_.empty();
  if (!has_own) title_ = escaped(words);
  body_ += element("h1", {}, title_);
  if (has_own) paragraph(words, "subtitle");
}

void Page::heading(std::string_view words) {
  if (headings_++ == 0) opening_size_ = body_.size();
  contents_ += format_text("<a href=\"#part-{}\">{}</a>\n", headings_, escaped(words));
  body_ += format_text("<h2 id=\"part-{}\">{}</h2>\n", headings_, escaped(words));
}

void Page::subheading(std::string_view words) { body_ += element("h3", {}, escaped(words)); }

void Page::code(std::string_view words) {
  // Each word is a box, or lines would break at the hyphens of options.
  std::string html = "<span>";
  for (const char c : escaped(words)) html += c == ' ' ? std::string("</span> <span>") : std::string(1, c);
  body_ += element("pre", {}, html + "</span>");
}

void Page::card(Label cluster, std::string_view name, std::string_view size, std::string_view description) {
  body_ += format_text("<div class=\"card\" style=\"border-color:{}\"><h3><span>{}</span> {}</h3><p>{}</p></div>\n",
                       hex(cluster_colour(cluster)), escaped(size), escaped(shortened(name, kLongestEntry)),
                       escaped(shortened(description, 3 * kLongestItem)));
}

void Page::figure(std::string name, std::string_view title, std::string_view caption, const Svg& svg, double height) {
  const Figure& figure = figures_.emplace_back(Figure{std::move(name), svg.finish(height, title)});
  body_ += format_text("<figure id=\"{}\">\n{}{}</figure>\n", figure.name, figure.svg,
                       caption_of("Figure", std::ssize(figures_), title, caption));
}

void Page::table(std::string_view title, std::string_view caption, const Grid& grid) {
  const auto row_of = [&](const std::vector<Entry>& entries, std::string_view tag) {
    std::string html;
    for (Index j = 0; j < std::ssize(entries); ++j) {
      html += format_text("<{0}{1}{2}>{3}</{0}>", tag, j < grid.text_columns ? " class=\"text\"" : "",
                          entries[j].attributes_, entries[j].html_);
    }
    return element("tr", {}, html);
  };
  std::string rows;
  for (const std::vector<Entry>& row : grid.rows) rows += row_of(row, "td");
  const std::string table =
      element("table", {}, element("thead", {}, row_of(grid.header, "th")) + element("tbody", {}, rows));
  body_ += element("figure", {}, caption_of("Table", ++tables_, title, caption) + element("div", "scroll", table));
}

Report Page::finish() && {
  body_.insert(opening_size_, element("nav", {}, contents_));
  return {
      format_text("{}<title>{}</title>\n</head>\n<body>\n<main>\n{}</main>\n</body>\n</html>\n", kHead, title_, body_),
      std::move(figures_)};
}

}  // namespace coterie
