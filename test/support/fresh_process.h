// For what happens once in a process: its first call, and the reading of its environment.
#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace support {

/// Runs one test case, which is hidden with the tag [.], in a new process of this program. Returns what it printed if
/// it failed, and nothing if it passed. `environment` is in the shell's form, as in "NAME='value'".
inline std::string failure_in_fresh_process(const std::string& test_case, const std::string& environment = "") {
  const std::string command = environment + " /proc/" + std::to_string(getpid()) + "/exe \"" + test_case + "\" 2>&1";
  std::FILE* const child = popen(command.c_str(), "r");
  if (child == nullptr) return "cannot run " + command;
  std::string printed = command + "\n";
  for (int byte = 0; (byte = std::fgetc(child)) != EOF;) printed += static_cast<char>(byte);
  return pclose(child) == 0 ? "" : printed;
}

}  // namespace support
