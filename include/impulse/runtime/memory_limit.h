// IMPULSE_MEMORY_LIMIT: the cap on what the whole process takes from Impulse's pools.
#pragma once

#include <impulse/runtime/allowance.h>

#include <charconv>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace impulse::any_build {

/// One for all the builds and shared libraries of a process. Never destroyed, because global buffers still use it.
[[gnu::visibility("default")]] inline allowance& process_allowance() {
  static auto& only = *new allowance;
  return only;
}

}  // namespace impulse::any_build

namespace impulse::inline IMPULSE_BUILD::detail {

/// The bytes that a limit such as `512M`, `0.5 GiB` or `25%` stands for. `total()` is what a percentage is of.
template <class Total>
[[gnu::cold]] std::size_t parse_memory_limit(std::string_view text, Total total) {
  const auto trimmed = [](std::string_view part) {
    part.remove_prefix(lesser(part.find_first_not_of(" \t\r\n"), part.size()));
    return part.substr(0, part.find_last_not_of(" \t\r\n") + 1);
  };
  const std::string_view given = trimmed(text);
  const std::string_view digits = given.substr(0, given.find_first_not_of("0123456789."));
  std::string unit(trimmed(given.substr(digits.size())));
  for (char& letter : unit) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;

  double number = 0;
  const char* const end = digits.data() + digits.size();
  const bool is_number = std::from_chars(digits.data(), end, number, std::chars_format::fixed).ptr == end;

  double bytes = unit.empty() || unit == "b" ? number : 0;
  if (unit == "%" && number <= 100) bytes = number / 100 * static_cast<double>(total());
  double scale = 1;
  for (const char prefix : {'k', 'm', 'g', 't'}) {
    scale *= 1024;
    if (!unit.starts_with(prefix)) continue;
    const std::string_view rest = std::string_view(unit).substr(1);
    if (rest.empty() || rest == "b" || rest == "i" || rest == "ib") bytes = number * scale;
  }
  if (!is_number || bytes < 1) {
    detail::throw_named<std::invalid_argument>(
        {": IMPULSE_MEMORY_LIMIT is '", text,
         "', which is no limit; write a size above zero, such as 512M, 512 MB or 0.5GiB (K, M, G and T are powers of "
         "1024), or a share of the device's memory, such as 25%"});
  }
  return static_cast<std::size_t>(lesser(bytes, 0x1p62));
}

/// The limit, if there is one. It is read once, but a malformed one throws every time.
template <class Runtime>
std::optional<std::size_t> memory_limit() {
  static const std::optional<std::size_t> limit = []() -> std::optional<std::size_t> {
    const char* const text = std::getenv("IMPULSE_MEMORY_LIMIT");
    if (text == nullptr || *text == '\0') return std::nullopt;
    return detail::parse_memory_limit(text, Runtime::total_memory);
  }();
  return limit;
}

}  // namespace impulse::inline IMPULSE_BUILD::detail
