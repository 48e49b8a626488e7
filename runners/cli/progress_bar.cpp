#include "runners/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <utility>

#include "core/util/text.hpp"
#include "runners/cli/messages.hpp"

namespace gamesweep::cli {
namespace {

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::uint64_t total_of(const driver::Progress& progress) {
  return std::max<std::uint64_t>(progress.total, 1);
}

}  // namespace

std::string status_text(const driver::Progress& progress) {
  const std::uint64_t done = progress.done;
  const std::uint64_t total = total_of(progress);
  std::string text = fmt::format("{}%  {} of {}", done * 100 / total, with_commas(done),
                                 counted(total, progress.unit));
  if (!progress.remark.empty()) {
    if (progress.nodes == 0) return text + "  " + progress.remark;
    const double pace = static_cast<double>(progress.nodes) / progress.seconds;
    return fmt::format("{}  {} nodes/s  {}", text, with_commas(static_cast<std::uint64_t>(pace)),
                       progress.remark);
  }
  if (done == progress.reused) return text;
  const double rate = static_cast<double>(done - progress.reused) / progress.seconds;
  return fmt::format(
      "{}  {}/s  {} left", text,
      rate < 100 ? fmt::format("{:.2g}", rate) : with_commas(static_cast<std::uint64_t>(rate)),
      duration_text(static_cast<double>(total - done) / rate));
}

void ProgressBar::draw(const driver::Progress& progress) {
  if (isatty(STDERR_FILENO) == 0) {
    if (progress.seconds < next_line_) return;
    next_line_ = progress.seconds + std::min(progress.seconds, 300.0);
    inform(status_text(progress));
    return;
  }
  const std::size_t columns = terminal_columns() - 1;
  const std::size_t width =
      progress.remark.empty() ? std::clamp<std::size_t>(columns, 72, 112) - 64 : 4;
  const std::size_t filled = progress.done * width / total_of(progress);
  const std::string line =
      fmt::format("[{:<{}}] {}", std::string(filled, '#'), width, status_text(progress));
  std::fputs(("\r" + line.substr(0, columns) + "\033[K").c_str(), stderr);
  is_showing_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(is_showing_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace gamesweep::cli
