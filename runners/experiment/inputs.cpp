#include "runners/experiment/inputs.hpp"

#include "core/base/options.hpp"

namespace gamesweep {

std::vector<Value> Inputs::entries(const Value& list) {
  if (list.kind != Value::Kind::table) return list.as_list();
  Value path;
  OptionSet options;
  options.add("file", path, codec::raw("path"), "").require();
  options.read(list);
  return read_list(path);
}

}  // namespace gamesweep
