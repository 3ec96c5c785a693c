#pragma once

#include <algorithm>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>

#include "coterie/base/huge_pages.h"
#include "coterie/base/index.h"

namespace coterie {

/// An array of plain values whose final size is unknown. It grows by realloc, which moves a large block's pages where
/// std::vector would copy them into fresh ones.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(const Buffer& other) { std::copy_n(other.data_, other.size_, extend(other.size_)); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(data_); }

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] const T* data() const { return data_; }
  const T& operator[](Index i) const { return data_[i]; }
  [[nodiscard]] const T& back() const { return data_[size_ - 1]; }

  /// Adds room for so many values, which the caller must set.
  T* extend(Index count) {
    if (size_ + count > capacity_) reserve(std::max((capacity_ < kCopied ? 4 : 2) * capacity_, size_ + count));
    return data_ + std::exchange(size_, size_ + count);
  }

  void push_back(T value) { *extend(1) = value; }

  /// Keeps the values from `begin` up to `end`.
  void keep(Index begin, Index end) {
    if (begin > 0) std::copy(data_ + begin, data_ + end, data_);
    size_ = end - begin;
  }

 private:
  /// Smaller blocks are copied after all, so they grow in larger steps.
  static constexpr Index kCopied = (1 << 17) / sizeof(T);

  void reserve(Index capacity) {
    void* const grown = std::realloc(data_, capacity * sizeof(T));
    if (grown == nullptr) throw std::bad_alloc();
    advise_huge_pages(grown, capacity * sizeof(T));
    data_ = static_cast<T*>(grown);
    capacity_ = capacity;
  }

  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data_ = nullptr;
  Index size_ = 0;
  Index capacity_ = 0;
};

}  // namespace coterie
