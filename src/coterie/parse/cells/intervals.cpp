#include <cmath>

#include "coterie/base/message.h"
#include "coterie/base/words.h"
#include "coterie/parse/cells/numbers.h"
#include "coterie/parse/cells/rating_scales.h"
#include "coterie/parse/cells/symbolic.h"

namespace coterie {
namespace {

bool is_closed(const Range& range) { return std::isfinite(range.lower) && std::isfinite(range.upper); }

std::optional<Range> read_interval(std::string_view cell, char decimal) {
  if (is_dash(cell) || is_non_answer(cell)) return Range{NAN, NAN};
  // Among intervals, "(100,200)" is one too, and no loss.
  const auto point = is_bare_pair(cell) ? std::nullopt : read_quantity(cell, decimal);
  return point ? Range{point->value, point->value, point->unit} : read_range(cell, decimal);
}

/// The width of the closed interval that lies nearest to an open one; `by_bound` rises in the bound that faces it.
double neighbouring_width(const std::vector<Range>& by_bound, double Range::* bound, double end) {
  auto nearest = std::partition_point(by_bound.begin(), by_bound.end(), [&](const Range& r) { return r.*bound < end; });
  if (nearest == by_bound.end() ||
      (nearest != by_bound.begin() && end - nearest[-1].*bound < (*nearest).*bound - end)) {
    --nearest;
  }
  return nearest->upper - nearest->lower;
}

void close_open_ends(std::vector<Range>& ranges, const std::vector<Range>& known, const DistinctCells& cells,
                     Remarks& remarks) {
  std::vector<Range> by_lower;
  std::copy_if(known.begin(), known.end(), std::back_inserter(by_lower),
               [](const Range& range) { return is_closed(range) && range.lower < range.upper; });
  std::vector<Range> by_upper = by_lower;
  std::ranges::stable_sort(by_lower, {}, &Range::lower);
  std::ranges::stable_sort(by_upper, {}, &Range::upper);
  std::vector<std::string> closed;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    Range& range = ranges[i];
    if (!std::isinf(range.lower) && !std::isinf(range.upper)) continue;
    if (by_lower.empty())
      cells.reject(cells.cells[i], "open_interval", "has an open end, and no closed interval gives it a width");
    if (std::isinf(range.lower)) {
      range.lower = range.upper - neighbouring_width(by_lower, &Range::lower, range.upper);
      if (is_currency(range.unit) && range.upper > 0) range.lower = std::max(range.lower, 0.0);
    }
    if (std::isinf(range.upper)) range.upper = range.lower + neighbouring_width(by_upper, &Range::upper, range.lower);
    if (!is_closed(range)) cells.reject(cells.cells[i], "open_interval", "has an open end that cannot be closed");
    closed.push_back(format_text("{} as {}..{}", in_quotes(cells.cells[i].text), range.lower, range.upper));
  }
  if (!closed.empty())
    remarks.note("closed_open_ends", message("column {}: read {}", in_quotes(cells.column.name), first_few(closed, 2)));
}

/// A band keeps the bounds that it had. Where the training column had no bands, an open range is just its one bound.
void close_as_trained(std::vector<Range>& ranges, const std::vector<Band>& bands, const DistinctCells& cells,
                      Remarks& remarks) {
  std::vector<Range> known;
  for (const Band& band : bands) known.push_back({band.lower, band.upper});
  for (Range& range : ranges) {
    if (!std::isinf(range.lower) && !std::isinf(range.upper)) continue;
    const auto same = std::ranges::find_if(
        known, [&](const Range& band) { return band.lower == range.lower || band.upper == range.upper; });
    if (same != known.end()) {
      range = *same;
    } else if (bands.empty() && std::isinf(range.lower) != std::isinf(range.upper)) {
      range.lower = range.upper = std::isinf(range.lower) ? range.upper : range.lower;
    }
  }
  close_open_ends(ranges, known, cells, remarks);
}

/// Empty unless the cells are a few ranges that do not overlap, and that many rows share. A band is named by its
/// first spelling, and the `origin` gets the others.
std::vector<Band> bands_of(const std::vector<Range>& ranges, const DistinctCells& cells, Origin& origin) {
  constexpr std::size_t kMaxBands = 30;
  std::vector<Band> bands;
  for (std::size_t i = 0; i < ranges.size() && bands.size() <= kMaxBands; ++i) {
    if (!is_closed(ranges[i])) continue;
    const Band band{ranges[i].lower, ranges[i].upper, std::string(cells.cells[i].text)};
    const auto same =
        std::ranges::find_if(bands, [&](const Band& b) { return b.lower == band.lower && b.upper == band.upper; });
    same == bands.end() ? bands.push_back(band) : origin.spellings.push_back({band.name, same->name});
  }
  std::ranges::sort(bands, {}, [](const Band& band) { return std::pair(band.lower, band.upper); });
  const auto overlap = [](const Band& a, const Band& b) { return b.lower < a.upper || b.upper == a.lower; };
  const bool are_shared = bands.size() <= kMaxBands && cells.present > std::ssize(bands);
  return are_shared && std::ranges::adjacent_find(bands, overlap) == bands.end() ? bands : std::vector<Band>();
}

}  // namespace

bool holds_intervals(const DistinctCells& cells, Remarks& remarks) {
  Index certain = 0;
  Index rising = 0;
  Index falling = 0;
  const DistinctCells::Cell* misfit = nullptr;
  std::string_view unit;
  for (const auto& cell : cells.cells) {
    const auto range = read_interval(cell.text, cells.decimal_of(cell));
    if (range && unit.empty()) unit = range->unit;
    if (!range || (!range->unit.empty() && range->unit != unit)) {
      if (misfit == nullptr) misfit = &cell;
    } else if (range->is_certain) {
      certain += cell.count;
    } else if (is_closed(*range) && range->lower != range->upper) {
      (range->lower < range->upper ? rising : falling) += cell.count;
    }
  }
  // One slip such as "1..5" among plain numbers is no evidence of intervals.
  const Index points =
      cells.count_if([&](std::string_view cell) { return read_number(cell, cells.rules.decimal).has_value(); });
  if (20 * (certain + rising) < points) return false;
  if (certain > 0 && (misfit == nullptr || 2 * certain >= cells.present)) return true;
  if (rising == 0 || (falling > 1 && 3 * falling > rising)) return false;  // Scores or codes, such as "3-1".
  if (misfit != nullptr && 2 * rising >= cells.present) {
    remarks.warn(
        "not_an_interval",
        message("{}: {} is not an interval, so the column is not read as intervals; {} can name it",
                cells.rules.address(cells.column.name, misfit->first_row), in_quotes(misfit->text), option("missing")));
  }
  return misfit == nullptr;
}

Column read_intervals(const DistinctCells& cells, Remarks& remarks, const Column* like) {
  std::vector<Range> ranges;
  std::string_view unit;
  for (const auto& cell : cells.cells) {
    const auto range = read_interval(cell.text, cells.decimal_of(cell));
    if (!range)
      cells.reject(
          cell, "not_an_interval",
          message("is not an interval such as [1, 2]; correct it, or mark it as missing with {}", option("missing")));
    if (range->lower > range->upper)
      cells.reject(cell, "reversed_interval", "is a reversed interval; the lower bound comes first");
    if (unit.empty()) unit = range->unit;
    if (!range->unit.empty() && range->unit != unit)
      cells.reject(cell, "mixed_units", message("is not in {}", in_quotes(unit)));
    ranges.push_back(*range);
  }
  // The new cells of a model's column are closed by the training bands, so that no row depends on another.
  if (like == nullptr) close_open_ends(ranges, ranges, cells, remarks);
  if (like != nullptr) close_as_trained(ranges, like->bands, cells, remarks);
  note_non_answers(cells, remarks);
  const auto bounds = [&](double Range::* bound) {
    std::vector<double> values(ranges.size());
    std::ranges::transform(ranges, values.begin(), bound);
    return cells.per_row<double>(values, NAN);
  };
  Origin origin;
  std::vector<Band> bands = bands_of(ranges, cells, origin);
  return {.name = cells.column.name,
          .type = ColumnType::interval,
          .values = bounds(&Range::lower),
          .upper = bounds(&Range::upper),
          .bands = std::move(bands),
          .origin = std::move(origin)};
}

}  // namespace coterie
