#include "core/games/script/scripted_game.hpp"

#include <utility>

#include "core/ruleset/evaluation.hpp"

namespace gamesweep::script {

std::string ScriptedPartizan::start() const {
  if (!calls_.script().has(Function::start)) {
    throw InputError(place(), "the script has no 'start': add one, or give a position");
  }
  return calls_.position({Function::start});
}

std::vector<std::string> ScriptedPartizan::options(std::string_view position, Side side) const {
  std::vector<textual::Move> moves;
  calls_.moves(is_impartial() ? Calls::Call{Function::moves, position}
                              : Calls::Call{Function::options, position, side},
               {}, moves);
  std::vector<std::string> list;
  list.reserve(moves.size());
  for (const textual::Move& move : moves) list.emplace_back(move.next);
  return list;
}

std::vector<std::string> ScriptedPartizan::parts(std::string_view position) const {
  if (!calls_.script().has(Function::parts)) return {std::string(position)};
  return calls_.positions({Function::parts, position});
}

std::string ScriptedPartizan::key(std::string_view position) const {
  if (!has_key()) return std::string(position);
  return calls_.position({Function::key, position});
}

std::string ScriptedGame::with_mover(std::string position, Side mover) const {
  if (script().is_partizan()) position += static_cast<char>(mover);
  return position;
}

textual::Turn ScriptedGame::turn(std::string_view position) const {
  if (!script().is_partizan()) return {position};
  return {position.substr(0, position.size() - 1), static_cast<Side>(position.back())};
}

void ScriptedGame::moves(std::string_view position, std::vector<textual::Move>& list) const {
  if (!script().is_partizan()) {
    calls_.moves({Function::moves, position}, {.gain = is_scoring(), .again = true}, list);
    return;
  }
  const auto [board, mover] = turn(position);
  calls_.moves({Function::options, board, mover}, {}, list);
  thread_local std::string texts;
  texts.clear();
  for (const textual::Move& move : list) texts.append(move.next) += static_cast<char>(other(mover));
  std::string_view rest = texts;
  for (textual::Move& move : list) {
    move.next = rest.substr(0, move.next.size() + 1);
    rest.remove_prefix(move.next.size());
  }
}

std::int32_t ScriptedGame::final_score(std::string_view position) const {
  if (!script().has(Function::final)) return is_scoring() ? 0 : -1;
  return calls_.points({Function::final, position}, is_scoring() ? textual::kMostPoints : 1);
}

std::string ScriptedGame::parse(std::string_view text) const {
  Side mover = mover_;
  const std::size_t colon = text.find(':');
  const auto named = find_name(text.substr(0, colon), {"left", "right"});
  if (script().is_partizan() && named && colon != std::string_view::npos) {
    mover = static_cast<Side>(*named);
    text.remove_prefix(colon + (text.substr(colon).starts_with(": ") ? 2 : 1));
  }
  return with_mover(textual::from_printable(text), mover);
}

std::string ScriptedGame::text(std::string_view position) const {
  const auto [board, mover] = turn(position);
  const bool names_mover = script().is_partizan() && mover != mover_;
  return (names_mover ? std::string(gamesweep::name_of(mover)) + ": " : "") +
         textual::printable(board);
}

std::string ScriptedGame::move_text(const textual::Move& move) const {
  return textual::printable(move.name.empty() ? turn(move.next).position : move.name);
}

std::string ScriptedGame::symmetric_key(std::string_view position) const {
  const auto [board, mover] = turn(position);
  return with_mover(unturned_.key(board), mover);
}

// A partizan game's evaluation is for Left, since its positions do not say who is to move.
std::int32_t ScriptedGame::evaluate(std::string_view position) const {
  if (!script().has(Function::evaluate)) return 0;
  const auto [board, mover] = turn(position);
  return in_favour_of(
      mover, calls_.points({Function::evaluate, board},
                           is_scoring() ? textual::kMostPoints : textual::kMostEvaluation));
}

std::vector<std::int32_t> ScriptedGame::features(std::string_view position) const {
  if (!script().has(Function::features)) return {};
  Calls::Call call{Function::features, turn(position).position};
  if (script().is_partizan()) call.player = turn(position).mover;
  return calls_.numbers(call, games::kMostFeatures);
}

}  // namespace gamesweep::script
