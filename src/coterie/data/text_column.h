#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coterie/base/buffer.h"

namespace coterie {

/// A column as it was typed. Its cells share one buffer, so that each costs four bytes more than its text.
class TextColumn {
 public:
  std::string name;

  TextColumn() { bounds_.push_back(0); }
  TextColumn(std::string title, std::span<const std::string> cells = {});

  [[nodiscard]] Index size() const { return bounds_.size() - 1; }
  std::string_view operator[](Index row) const {
    return {text_.data() + bounds_[row], text_.data() + bounds_[row + 1]};
  }

  /// Whether every cell is empty.
  [[nodiscard]] bool is_blank() const { return bounds_[0] == bounds_.back(); }

  void push_back(std::string_view cell) {
    if (text_.size() + cell.size() > UINT32_MAX) reject_size();
    std::copy(cell.begin(), cell.end(), text_.extend(std::ssize(cell)));
    bounds_.push_back(static_cast<std::uint32_t>(text_.size()));
  }

  /// Keeps the rows from `begin` up to `end`; any that are not there yet are empty.
  void slice(Index begin, Index end);

  /// These rows, in this order. A negative one gives an empty cell.
  [[nodiscard]] TextColumn select(std::span<const Index> rows) const;

  [[nodiscard]] std::vector<std::string> strings() const;

 private:
  [[noreturn]] static void reject_size();

  Buffer<char> text_;
  Buffer<std::uint32_t> bounds_;
};

}  // namespace coterie
