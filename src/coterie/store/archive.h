#pragma once

#include <any>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <variant>
#include <vector>

#include "coterie/base/matrix.h"

namespace coterie {

/// Writes values to bytes, or reads them back, through one list of fields, so that the two cannot disagree:
///
///   void serialize(Archive& archive, Point& point) { archive(point.x, point.y); }
///
/// A type that may gain fields ends with a call of `added`, and a new field is appended to that call:
///
///   void serialize(Archive& archive, Point& point) {
///     archive(point.x, point.y);
///     archive.added(point.z);
///   }
///
/// A file is "coterie KIND\n", a 32-bit format version, the values, and a 64-bit checksum of all before it.
/// Numbers are little-endian; a string or vector is its 64-bit length and then its elements.
class Archive {
 public:
  static constexpr std::uint32_t kFormatVersion = 3;

  /// An older `version` leaves out the fields that it had no place for.
  [[nodiscard]] static Archive writing(std::string_view kind, std::uint32_t version = kFormatVersion);

  /// Refuses another kind of file, a newer format, and damage. The bytes must outlive the archive.
  [[nodiscard]] static Archive reading(std::string_view kind, std::string_view file);

  [[nodiscard]] static bool holds(std::string_view kind, std::string_view start_of_file);

  [[nodiscard]] bool is_reading() const { return reading_; }

  /// The format of the file, which may be older than kFormatVersion.
  [[nodiscard]] std::uint32_t version() const { return version_; }

  template <class... Values>
  void operator()(Values&... values) {
    (serialize(*this, values), ...);
  }

  /// The fields that a type has gained since format 1, oldest first. Their number is stored before them. A file with
  /// fewer leaves the rest at their defaults, which must therefore give the old behaviour. A file with more comes from
  /// a later release, and is refused, as passing over a field could change its labels.
  template <class... Values>
  void added(Values&... values) {
    [[maybe_unused]] std::size_t left = count_added(sizeof...(values));
    (serialize_if_left(left, values), ...);
  }

  /// Writing changes nothing.
  template <class Value>
  void write(const Value& value) {
    (*this)(const_cast<Value&>(value));
  }

  void bytes(void* data, std::size_t size);

  /// Writes or reads a length. One that the rest of the file could not hold is refused before anything is allocated.
  [[nodiscard]] std::size_t length(std::size_t known, std::size_t min_bytes_each);

  /// Refuses the file as damaged unless the condition holds.
  void require(bool condition) const {
    if (!condition) fail();
  }

  /// A value that several owners share is stored once, and is shared again when read. It may be null.
  template <class T>
  void shared(std::shared_ptr<const T>& value) {
    std::uint64_t number = value ? numbers_.try_emplace(value.get(), shared_.size() + 1).first->second : 0;
    (*this)(number);
    require(number <= shared_.size() + 1);
    if (number == 0) return;
    if (number > shared_.size()) {
      shared_.emplace_back();
      if (!reading_) return write(*value);
      auto read = std::make_shared<T>();
      (*this)(*read);
      shared_[number - 1] = std::shared_ptr<const T>(std::move(read));
    }
    if (!reading_) return;
    const auto* stored = std::any_cast<std::shared_ptr<const T>>(&shared_[number - 1]);
    require(stored != nullptr);
    value = *stored;
  }

  /// Ends writing.
  [[nodiscard]] std::string finish();

  /// Ends reading.
  void require_end() const { require(unread_.empty()); }

 private:
  [[noreturn]] void fail() const;

  /// Writes or reads the number of added fields, of which this release knows `known`.
  [[nodiscard]] std::size_t count_added(std::size_t known);

  template <class Value>
  void serialize_if_left(std::size_t& left, Value& value) {
    if (left == 0) return;
    --left;
    (*this)(value);
  }

  std::string kind_;
  std::uint32_t version_ = 0;
  bool reading_ = false;
  std::string written_;
  std::string_view unread_;
  std::vector<std::any> shared_;
  std::unordered_map<const void*, std::uint64_t> numbers_;
};

template <class T>
concept PlainNumber = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool>;

template <PlainNumber T>
void serialize(Archive& archive, T& number) {
  static_assert(std::endian::native == std::endian::little);
  archive.bytes(&number, sizeof number);
}

inline void serialize(Archive&, std::monostate&) {}
void serialize(Archive& archive, bool& flag);
void serialize(Archive& archive, std::string& text);

template <class T>
void serialize(Archive& archive, std::vector<T>& values) {
  if constexpr (PlainNumber<T>) {
    const std::size_t size = archive.length(values.size(), sizeof(T));
    if (archive.is_reading()) values.resize(size);
    archive.bytes(values.data(), values.size() * sizeof(T));
  } else {
    const std::size_t size = archive.length(values.size(), 1);
    for (std::size_t i = 0; i < size; ++i) archive(archive.is_reading() ? values.emplace_back() : values[i]);
  }
}

template <class T>
void serialize(Archive& archive, std::optional<T>& value) {
  bool present = value.has_value();
  archive(present);
  if (present) archive(archive.is_reading() ? value.emplace() : *value);
}

/// The position of the alternative, and then its value. A new alternative goes last.
template <class... Alternatives>
void serialize(Archive& archive, std::variant<Alternatives...>& value) {
  auto index = static_cast<std::uint8_t>(value.index());
  archive(index);
  archive.require(index < sizeof...(Alternatives));
  if (archive.is_reading()) value = std::array{std::variant<Alternatives...>(Alternatives())...}[index];
  std::visit([&](auto& alternative) { archive(alternative); }, value);
}

template <class T>
void serialize(Archive& archive, std::shared_ptr<const T>& value) {
  archive.shared(value);
}

template <PlainNumber T>
void serialize(Archive& archive, Matrix<T>& matrix) {
  Index rows = matrix.rows();
  Index columns = matrix.columns();
  archive(rows, columns);
  const auto size = static_cast<Index>(archive.length(matrix.values().size(), sizeof(T)));
  archive.require(rows >= 0 && columns >= 0 && rows <= INT32_MAX && columns <= INT32_MAX && rows * columns == size);
  if (archive.is_reading()) matrix = Matrix<T>(rows, columns);
  archive.bytes(matrix.values().data(), size * sizeof(T));
}

}  // namespace coterie
