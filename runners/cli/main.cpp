#include <CLI/CLI.hpp>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>

#include "core/util/error.hpp"
#include "core/util/text.hpp"
#include "runners/cli/commands.hpp"
#include "runners/cli/process/subprocess.hpp"

namespace gamesweep::cli {
namespace {

// Numbers are taken as text: CLI11 would read -1 as 2^64-1, and 010 as 8.
void add_job_options(CLI::App& command, JobArguments& job) {
  command
      .add_option("CONFIG", job.config,
                  "A TOML config, a bundled config's name, a result file, or - for standard input")
      ->required();
  command
      .add_option("-o,--output", job.output, "The result file (default: results/<config name>.h5)")
      ->type_name("FILE");
  command.add_option("--set", job.overrides, "Change one key of an experiment, or one pool")
      ->type_name("NAME.KEY=VALUE")
      ->allow_extra_args(false);
  command
      .add_option("--threads", job.threads,
                  "Threads (default: the cores that this process may use)")
      ->type_name("N");
  command
      .add_option("--memory", job.memory,
                  "A cap such as 256M or 8G (default: 3/4 of what this process may use)")
      ->type_name("SIZE");
  command.add_flag("--update", job.update,
                   "Keep what FILE and its journal hold of this config, and compute only the rest");
  command.add_flag("--events", job.events)->group("");
}

void add_selection_options(CLI::App& command, Selection& selection) {
  const auto add_list = [&](const char* name, std::vector<std::string>& items, const char* help) {
    return command.add_option(name, items, help)->allow_extra_args(false);
  };
  add_list("--columns", selection.columns, "Only these columns")->type_name("A,B")->delimiter(',');
  add_list("--where", selection.where, "Only these rows; also with !=, <, <=, > or >=")
      ->type_name("COLUMN=VALUE");
  add_list("--sort", selection.sort, "Order the rows by these; COLUMN:desc puts the greatest first")
      ->type_name("A,B")
      ->delimiter(',');
  command.add_option("--pivot", selection.pivot, "Give each value of this column a column")
      ->type_name("COLUMN");
}

void add_param_option(CLI::App& command, ScriptArguments& script) {
  command.add_option("--param", script.params, "Set one of the script's parameters")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

// A game such as -{2|1} or -* looks like a flag. A space before it keeps CLI11 from thinking so.
std::vector<std::string> with_games_protected(std::vector<std::string> words) {
  if (words.empty() || (words[0] != "eval" && words[0] != "explain" && words[0] != "compare"))
    return words;
  for (std::string& word : words) {
    const bool is_flag =
        word == "-h" || word == "--" || (word.size() > 2 && word[1] == '-' && is_letter(word[2]));
    if (word.starts_with('-') && !is_flag) word.insert(0, " ");
  }
  return words;
}

std::string usage_error(const CLI::App& app, const CLI::ParseError& error,
                        const std::vector<std::string>& words) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  std::vector<std::string> names;
  if (chosen.empty()) {
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    return words.empty() ? "give a command: " + joined(names, ", ")
                         : unknown_name("command", words[0], names);
  }
  for (const CLI::Option* option : chosen[0]->get_options()) {
    for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
  }
  for (const std::string& extra : chosen[0]->remaining()) {
    if (extra.starts_with("--") && extra != "--") {
      return unknown_name("option", split(extra, '=')[0], names);
    }
  }
  return error.what();
}

int dispatch(const std::vector<std::string>& words) {
  CLI::App app("A parallel batch runner for game-solving experiments.", "gamesweep");
  app.set_version_flag("--version", "gamesweep " GAMESWEEP_VERSION);
  app.require_subcommand(1);
  int status = kDone;
  JobArguments job;
  job.command_line = "gamesweep " + shell_line(words);
  std::string subject;
  std::string detail;
  std::string format = "text";

  CLI::App* command =
      app.add_subcommand("run", "Run a config, and write its tables to an HDF5 file");
  add_job_options(*command, job);
  command->add_flag("--force", job.force,
                    "Run even if up to date, and replace another config's result");
  command
      ->add_option("--shard", job.shard,
                   "Run only share I, from 0, of N; `merge` then writes the result")
      ->type_name("I/N");
  command->callback([&] { status = run(job); });

  command = app.add_subcommand("merge", "Gather shards 0..N-1 into one result file");
  add_job_options(*command, job);
  command->add_flag("--force", job.force, "Replace another config's result");
  command->callback([&] { status = merge(job); });

  SubmitArguments cluster;
  command = app.add_subcommand(
      "submit", "Submit the unfinished shards to Slurm, with a job that merges them");
  add_job_options(*command, job);
  command->add_option("--shards", cluster.shards, "The tasks to split the work into")
      ->type_name("N")
      ->required();
  command
      ->add_option("--throttle", cluster.throttle, "The most tasks to run at once, as Slurm's %N")
      ->type_name("N");
  command->add_flag("--dry-run", cluster.dry_run,
                    "Print the scripts and commands, and submit nothing");
  command->add_flag("--force", job.force,
                    "Run even if up to date, and replace another config's work");
  command->footer(
      "Words after -- go to sbatch, for both jobs: -- --time=2:00:00 --cpus-per-task=32");
  command->callback([&] { status = submit(job, cluster); });

  command = app.add_subcommand("plan", "Validate a config, and print its work, time and memory");
  add_job_options(*command, job);
  command->callback([&] { status = plan(job); });

  command = app.add_subcommand("show", "List a result file's tables, or print one");
  command->add_option("FILE", subject, "A result file")->required();
  command->add_option("TABLE", detail, "A table such as ties/summary, or `config`");
  command->add_option("--format", format, "text, csv, json, markdown or latex");
  Selection selection;
  add_selection_options(*command, selection);
  std::string caption;
  command->add_option("--caption", caption, "A caption, which also takes the constant columns")
      ->type_name("TEXT");
  command->callback([&] { status = show(subject, detail, format, selection, caption); });

  command = app.add_subcommand(
      "eval", "Print a game's canonical form, stops, temperature, outcome and other facts");
  command->add_option("GAME", subject,
                      "A game, such as '{3||2|1}'; or - for one on each line of standard input");
  std::string svg_file;
  const CLI::Option* svg =
      command
          ->add_option("--svg", svg_file,
                       "Draw the thermograph, in FILE or else on standard output")
          ->type_name("[FILE]")
          ->expected(0, 1);
  command->add_option("--cool", detail, "Cool the game by this number first")->type_name("T");
  command->add_option("--format", format, "text or json");
  ScriptArguments script;
  command->add_option("--game", script.file, "A Lua script; GAME is then a position, or its start")
      ->type_name("FILE");
  add_param_option(*command, script);
  command->callback([&] {
    if (subject.empty()) subject.swap(svg_file);  // As in: eval --svg GAME
    status = eval(subject, detail, format,
                  svg->count() > 0 ? std::optional(svg_file) : std::nullopt, script);
  });

  command = app.add_subcommand("compare", "Print <, >, = or || as one game stands to another");
  command->add_option("G", subject, "A game")->required();
  command->add_option("H", detail, "The other")->required();
  command->callback([&] { status = compare(subject, detail); });

  command = app.add_subcommand("check", "Test a game's Lua script for mistakes");
  command->add_option("SCRIPT", script.file, "A file that ends in .lua")->required();
  command->add_option("POSITION", subject, "Where to begin; the default is the script's start");
  add_param_option(*command, script);
  command->callback([&] { status = check(script, subject); });

  command = app.add_subcommand("new", "Write a script to start from: new game NAME");
  command->add_option("WHAT", subject, "game")->required();
  command->add_option("NAME", detail, "The script is NAME.lua")->required();
  command->callback([&] { status = new_game(subject, detail); });

  std::string mover = "left";
  std::string rule = "hottest";
  Rival rival;
  RuleSources rules;
  command = app.add_subcommand("explain", "Replay one line move by move, beside optimal play");
  command->add_option("BOARD", subject, "Games joined by ' + ', as in any table")->required();
  command->add_option("--mover", mover, "left (the default) or right");
  command->add_option("--rule", rule, "The mover's rule (default: hottest)");
  command->add_option("--opponent", rival.opponent,
                      "Replays a tournament's game against this rule, optimal or random");
  command->add_option("--seed", rival.seed,
                      "With --opponent: the seed of random moves (default: 1)");
  command->add_option("--rules", rules.config, "A config or result whose [rules] may be named");
  command->add_option("--define", rules.definitions, "NAME=EXPRESSION: a rule of your own")
      ->allow_extra_args(false);
  command->add_option("--format", format, "text, csv, json, markdown or latex");
  command->callback([&] { status = explain(subject, mover, rule, rival, rules, format); });

  command = app.add_subcommand("describe",
                               "List kinds, games, rules and bundled configs, or describe one");
  command->add_option("NAME", subject, "What to describe");
  command->add_option("--format", format, "text or markdown");
  command->callback([&] { status = describe(subject, format); });

  try {
    std::vector<std::string> reversed = with_games_protected(words);
    if (const auto dashes = std::find(reversed.begin(), reversed.end(), "--");
        dashes != reversed.end() && words[0] == "submit") {
      cluster.sbatch_options.assign(dashes + 1, reversed.end());
      reversed.erase(dashes, reversed.end());
    }
    std::reverse(reversed.begin(), reversed.end());
    app.parse(reversed);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) return app.exit(error);
    throw InputError(usage_error(app, error, words) + "\nRun gamesweep --help for the usage.");
  }
  if (!std::cout.flush()) throw ResourceError("cannot write to standard output");
  return status;
}

int report(const char* message, int status) {
  std::cerr << "error: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace gamesweep::cli

int main(int argc, char** argv) {
  using namespace gamesweep;
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, like a full disk.
  try {
    return cli::dispatch({argv + 1, argv + argc});
  } catch (const InputError& error) {
    return cli::report(error.what(), cli::kBadInput);
  } catch (const std::bad_alloc&) {
    return cli::report("out of memory", cli::kOutOfResources);
  } catch (const std::exception& error) {
    return cli::report(error.what(), cli::kOutOfResources);
  }
}
