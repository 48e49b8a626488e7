#pragma once

#include <string>
#include <vector>

namespace gamesweep::cli {

// Runs a program from PATH, with no shell, and returns its standard output. Throws InputError when
// it cannot be started or does not exit 0.
std::string output_of(std::vector<std::string> command);

// The words as a POSIX shell reads them back, whatever they hold.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace gamesweep::cli
