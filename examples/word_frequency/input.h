// The command line and the file.
#pragma once

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace word_frequency {

inline constexpr const char* usage = "usage: word_frequency [--top N] FILE    (a FILE of - is standard input)";

struct options {
  std::optional<std::string> path;
  std::size_t top = 10;
  bool help = false;
};

inline std::size_t parse_top(std::string_view text) {
  std::size_t top = std::numeric_limits<std::size_t>::max();  // which a number that is too large leaves as it is
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), top);
  if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
    throw std::invalid_argument("--top needs a whole number from 0 up, not '" + std::string(text) + "'");
  }
  return top;
}

inline options parse_options(int count, char** arguments) {
  options chosen;
  for (int i = 1; i < count; ++i) {
    const std::string argument = arguments[i];
    if (argument == "--help" || argument == "-h") {
      chosen.help = true;
    } else if (argument == "--top") {
      chosen.top = parse_top(++i < count ? arguments[i] : "");
    } else if (argument.starts_with("--top=")) {
      chosen.top = parse_top(argument.substr(std::strlen("--top=")));
    } else if (argument.starts_with('-') && argument != "-") {
      throw std::invalid_argument("there is no option " + argument + "; " + usage);
    } else if (chosen.path) {
      throw std::invalid_argument("it reads one file, so " + argument + " is one too many; " + usage);
    } else {
      chosen.path = argument;
    }
  }
  if (!chosen.path && !chosen.help) throw std::invalid_argument(std::string("no file was given; ") + usage);
  return chosen;
}

inline std::string read_bytes(const std::string& path) {
  const auto failure = [&] { return std::runtime_error("cannot read " + path + ": " + std::strerror(errno)); };
  const auto close = [](std::FILE* opened) { std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  if (!file) throw failure();

  std::string bytes;
  std::error_code no_size;  // as with a pipe
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) bytes.reserve(size);
  char chunk[1 << 16];
  while (const std::size_t got = std::fread(chunk, 1, sizeof(chunk), file.get())) bytes.append(chunk, got);
  if (std::ferror(file.get()) != 0) throw failure();
  return bytes;
}

/// The bytes of a file in any encoding that contains ASCII. A byte order mark is no part of the first word.
inline std::string read_text(const std::string& path) {
  using namespace std::string_view_literals;
  std::string bytes = read_bytes(path);
  const bool utf32 = bytes.starts_with("\xff\xfe\0\0"sv) || bytes.starts_with("\0\0\xfe\xff"sv);
  if (utf32 || bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    const std::string encoding = utf32 ? "UTF-32" : "UTF-16";
    throw std::runtime_error(path + " is " + encoding + "; convert it with: iconv -f " + encoding + " -t UTF-8");
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.replace(0, 3, 3, ' ');
  if (std::string_view(bytes).substr(0, 4096).find('\0') != std::string_view::npos) {
    std::fprintf(stderr, "word_frequency: %s has NUL bytes, which separate words; if it is UTF-16, convert it first\n",
                 path.c_str());
  }
  return bytes;
}

}  // namespace word_frequency
