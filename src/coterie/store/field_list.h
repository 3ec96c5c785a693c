#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "coterie/store/record.h"

namespace coterie {

/// Copies a struct's fields into a Record, or back from one, through one list of them:
///
///   void list_fields(FieldList& fields, Point& point) {
///     fields("x", point.x);
///     fields("y", point.y);
///     fields.derived("length", [&] { return std::hypot(point.x, point.y); });
///   }
///
/// A field may be a number, a text, a Partition, any alternative of Record::Value or a struct with such a list, and
/// also an optional or a vector of those. Its name is part of the stored format.
class FieldList {
 public:
  using Shown = Record::Shown;

  enum class Purpose : std::uint8_t { show, store, restore };

  /// Only restoring changes the struct.
  template <class T>
  [[nodiscard]] static Record record_of(const T& whole, Purpose purpose) {
    Record record;
    FieldList fields(record, purpose);
    list_fields(fields, const_cast<T&>(whole));
    return record;
  }

  template <class T>
  static void restore_from(Record& record, T& whole) {
    FieldList fields(record, Purpose::restore);
    list_fields(fields, whole);
  }

  template <class T>
  void operator()(std::string_view name, T& field, Shown shown = Shown::always) {
    if (purpose_ != Purpose::restore) return record_.add(name, value_of(field), shown);
    if (Record::Value* stored = record_.find(name)) restore(*stored, field);
  }

  /// Positions of rows, or lists of them.
  template <class T>
  void rows(std::string_view name, T& field, Shown shown = Shown::always, bool by_id = true) {
    (*this)(name, field, shown);
    if (purpose_ == Purpose::show) mark_as_rows(record_.entries.back().value, by_id);
  }

  /// Numbers of clusters.
  void clusters(std::string_view name, std::vector<Label>& field) {
    Record::Labels labels{field};
    (*this)(name, labels);
    if (purpose_ == Purpose::restore) field = std::move(labels.values);
  }

  /// A field that is stored, but not shown.
  template <class T>
  void internal(std::string_view name, T& field) {
    if (purpose_ != Purpose::show) (*this)(name, field);
  }

  /// A struct whose fields, if it is there, are shown among those of its owner.
  template <class T>
  void merged(std::string_view name, std::optional<T>& part) {
    internal(name, part);
    if (purpose_ == Purpose::show && part) list_fields(*this, *part);
  }

  /// A value that is shown, but not stored.
  template <class Compute>
  void derived(std::string_view name, Compute compute, Shown shown = Shown::always) {
    if (purpose_ != Purpose::show) return;
    auto value = compute();
    if constexpr (kIsValue<decltype(value)>) {
      record_.add(name, std::move(value), shown);
    } else {
      record_.add(name, value_of(value), shown);
    }
  }

 private:
  using Value = Record::Value;

  FieldList(Record& record, Purpose purpose) : record_(record), purpose_(purpose) {}

  template <class T, class... Alternatives>
  static constexpr bool is_among(const std::variant<Alternatives...>*) {
    return (std::is_same_v<T, Alternatives> || ...);
  }

  template <class T>
  static constexpr bool kIsValue = is_among<T>(static_cast<Value*>(nullptr));

  template <class T>
  static constexpr bool kHasList = requires(FieldList& fields, T& whole) { list_fields(fields, whole); };

  static void mark_as_rows(Value& value, bool by_id) {
    if (auto* list = std::get_if<Record::List>(&value)) {
      for (Value& item : list->items) mark_as_rows(item, by_id);
    } else {
      value = Record::Rows{std::move(std::get<std::vector<Index>>(value)), by_id};
    }
  }

  template <class T>
  Value value_of(T& field) const {
    if constexpr (kIsValue<T>) {
      return field;
    } else if constexpr (std::integral<T>) {
      return Index{field};
    } else if constexpr (std::is_same_v<T, Partition>) {
      return Record::Labels{field.labels()};
    } else if constexpr (std::is_same_v<T, std::vector<int>>) {
      return std::vector<Index>(field.begin(), field.end());
    } else if constexpr (std::is_same_v<T, std::map<std::string, double>>) {
      std::vector<Score> scores;
      for (const auto& [name, value] : field) scores.push_back({name, value});
      return scores;
    } else if constexpr (kHasList<T>) {
      return record_of(field, purpose_);
    } else if constexpr (requires { field.has_value(); }) {
      return field ? value_of(*field) : Value();
    } else {
      return values_of(field);
    }
  }

  template <class T>
  Value values_of(std::vector<T>& fields) const {
    if constexpr (kHasList<T>) {
      Record::Frame frame{.pattern = {record_of(T{}, purpose_)}};
      for (T& field : fields) frame.rows.push_back(record_of(field, purpose_));
      return frame;
    } else {
      Record::List list;
      for (T& field : fields) list.items.push_back(value_of(field));
      return list;
    }
  }

  template <class T>
  static void restore(Value& stored, T& field) {
    if constexpr (kIsValue<T>) {
      field = std::move(std::get<T>(stored));
    } else if constexpr (std::integral<T>) {
      field = static_cast<T>(std::get<Index>(stored));
    } else if constexpr (std::is_same_v<T, Partition>) {
      field = Partition::numbered(std::move(std::get<Record::Labels>(stored).values));
    } else if constexpr (std::is_same_v<T, std::vector<int>>) {
      for (const Index number : std::get<std::vector<Index>>(stored)) field.push_back(static_cast<int>(number));
    } else if constexpr (std::is_same_v<T, std::map<std::string, double>>) {
      for (const auto& [name, value] : std::get<std::vector<Score>>(stored)) field[name] = value;
    } else if constexpr (kHasList<T>) {
      restore_from(std::get<Record>(stored), field);
    } else if constexpr (requires { field.has_value(); }) {
      if (!std::holds_alternative<std::monostate>(stored)) restore(stored, field.emplace());
    } else if constexpr (kHasList<typename T::value_type>) {
      for (Record& row : std::get<Record::Frame>(stored).rows) restore_from(row, field.emplace_back());
    } else {
      for (Value& item : std::get<Record::List>(stored).items) restore(item, field.emplace_back());
    }
  }

  Record& record_;
  Purpose purpose_;
};

}  // namespace coterie
