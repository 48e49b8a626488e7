#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runners/cli/output/table_view.hpp"
#include "runners/cli/rule_sources.hpp"

// The commands, apart from their parsing. Each returns its exit code, or throws.
namespace gamesweep::cli {

inline constexpr int kDone = 0;
inline constexpr int kCheckFailed = 1;
inline constexpr int kBadInput = 2;
inline constexpr int kOutOfResources = 3;

// Arguments as typed. An empty one was not given.
struct JobArguments {
  std::string config;
  std::string output;
  std::string threads;
  std::string memory;
  std::string shard;
  std::vector<std::string> overrides;
  bool force = false;
  bool update = false;
  bool events = false;  // See events.hpp.
  std::string command_line;
};

struct SubmitArguments {
  std::string shards;
  std::string throttle;
  std::vector<std::string> sbatch_options;
  bool dry_run = false;
};

// A user's script, and its parameters as NAME=VALUE.
struct ScriptArguments {
  std::string file;
  std::vector<std::string> params;
};

int run(const JobArguments& arguments);
int merge(const JobArguments& arguments);
int submit(const JobArguments& arguments, const SubmitArguments& cluster);
int plan(const JobArguments& arguments);
int show(const std::string& file, const std::string& table, const std::string& format,
         const Selection& selection, const std::string& caption);
// With `svg`, it draws the thermograph: in that file, or on standard output if the name is empty.
int eval(const std::string& game, const std::string& cool_by, const std::string& format,
         const std::optional<std::string>& svg, const ScriptArguments& script = {});
int compare(const std::string& first, const std::string& second);
int check(const ScriptArguments& script, const std::string& position);
int new_game(const std::string& what, const std::string& name);
// With an opponent, `explain` replays a game of a tournament.
struct Rival {
  std::optional<std::string> opponent;
  std::optional<std::string> seed;
};
int explain(const std::string& board, const std::string& mover, const std::string& rule,
            const Rival& rival, const RuleSources& sources, const std::string& format);
int describe(const std::string& name, const std::string& format);

}  // namespace gamesweep::cli
