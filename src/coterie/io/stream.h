#pragma once

#include <iconv.h>

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "coterie/base/index.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace coterie::io {

/// Content that comes a piece at a time, so that a large file is never held whole.
class Stream {
 public:
  Stream() = default;
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  virtual ~Stream() = default;

  /// The next `size` bytes or more, or all that are left. They stay unread, and in view until the next call.
  [[nodiscard]] std::string_view peek(std::size_t size);

  /// Empty at the end.
  [[nodiscard]] std::string next();

  /// All that is left, which is refused beyond `limit` bytes.
  [[nodiscard]] std::string rest(Index limit);

  void skip(std::size_t size) { ahead_.erase(0, size); }

 private:
  virtual std::string produce() = 0;

  std::string ahead_;
};

/// The bytes of a file, unpacked if it is gzip.
class Bytes : public Stream {
 public:
  explicit Bytes(std::istream& in);
  ~Bytes() override;

 private:
  std::string produce() override;
  std::string read();
  std::string unpack();

  std::istream& in_;
  std::string input_;
  std::unique_ptr<z_stream_s> gzip_;
  bool within_member_ = true;
  Index read_ = 0;
  Index produced_ = 0;
};

/// Those bytes as UTF-8, without a byte-order mark. An empty encoding means UTF-8.
class Text : public Stream {
 public:
  Text(Stream& bytes, std::string encoding);
  ~Text() override;

 private:
  std::string produce() override;
  std::string convert();
  std::string flush();
  [[noreturn]] void reject(std::string_view converted) const;

  Stream& bytes_;
  std::string encoding_;
  iconv_t converter_;
  std::string pending_;
  Index line_ = 1;
};

}  // namespace coterie::io
