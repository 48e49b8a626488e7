#include <fcntl.h>
#include <fmt/format.h>

#include <iostream>

#include "core/cgt/parser.hpp"
#include "core/cgt/printer.hpp"
#include "core/cgt/thermograph.hpp"
#include "runners/cli/request.hpp"
#include "runners/cli/table_printer.hpp"
#include "runners/cli/thermograph_svg.hpp"
#include "runners/engine/file.hpp"

namespace gamesweep::cli {

int eval(const std::string& game, const std::string& cool_by, const std::string& format,
         const std::optional<std::string>& svg) {
  const Format chosen = parse_format(format, {Format::text, Format::json});
  const std::string written(trimmed(game));
  cgt::GameStore store;
  cgt::Thermographs thermographs(store);
  cgt::Game value = cgt::parse_game(store, written);
  if (const auto warning = cgt::decimal_comma_warning(written)) warn(*warning);
  if (!cool_by.empty()) {
    const cgt::Game tax = cgt::parse_game(store, trimmed(cool_by));
    if (!store.is_number(tax)) {
      throw InputError("--cool takes a number, and not " + in_quotes(cool_by));
    }
    store.limit_work(cgt::kMaxNotationWork);
    value = thermographs.cool(value, store.stop(tax, Side::left));
    store.lift_work_limit();
  }

  std::optional<std::string> canonical = cgt::try_print(store, value, cgt::Style::compact);
  if (!canonical && cool_by.empty()) {
    warn("the canonical form is too large to write out, so `canonical` is the game as given");
    canonical = written;
  }
  const cgt::Thermograph& graph = thermographs.of(value);
  const std::vector<std::pair<std::string, std::string>> fields{
      {"canonical", canonical ? *canonical : cgt::print(store, value)},
      {"left_stop", store.stop(value, Side::left).text()},
      {"right_stop", store.stop(value, Side::right).text()},
      {"mean", graph.mean.text()},
      {"temperature", graph.temperature.text()},
      {"outcome", std::string(1, cgt::outcome(store, value))}};

  if (svg) {
    const std::string drawing = thermograph_svg(graph, fields[0].second);
    if (svg->empty()) {
      std::cout << drawing;
      return kDone;
    }
    if (!svg->ends_with(".svg")) {
      throw InputError("--svg takes a file name that ends in .svg, and not " + in_quotes(*svg));
    }
    File(*svg, O_WRONLY | O_CREAT | O_TRUNC).write_at(0, drawing);
  }

  std::vector<std::string> lines;
  lines.reserve(fields.size());
  for (const auto& [name, text] : fields) {
    lines.push_back(chosen == Format::json ? json_string(name) + ": " + json_string(text)
                                           : fmt::format("{:<12} {}", name, text));
  }
  std::cout << (chosen == Format::json ? "{" + joined(lines, ", ") + "}" : joined(lines, "\n"))
            << '\n';
  return kDone;
}

}  // namespace gamesweep::cli
