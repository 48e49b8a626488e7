#include "core/solvers/textual/kept_store.hpp"

#include <algorithm>
#include <set>

#include "core/util/varint.hpp"

namespace gamesweep::textual {
namespace {

constexpr std::string_view kHasCycles = "cycles";

}  // namespace

Shelf::Label label_for(std::span<const std::string> roots) {
  Shelf::Label label{"all positions"};
  for (const std::string_view root : std::set<std::string_view>(roots.begin(), roots.end())) {
    put_count(label.contents, root.size());
    label.contents += root;
  }
  return label;
}

// No position lies across two blocks, so that each can be read alone. A 0 ends a block's.
void keep_store(const PositionStore& store, bool has_cycles, Shelf::Writer& writer,
                Workspace& workspace) {
  constexpr std::size_t kMostBesideText = 32;
  std::string block;
  const auto flush = [&] {
    block.resize(Shelf::kBlock);
    writer.write(std::as_bytes(std::span(block)), workspace);
    block.clear();
  };
  for (std::size_t part = 0; part < store.part_count(); ++part) {
    store.for_each_in_part(part, [&](const Node* node) {
      if (block.size() + node->size + kMostBesideText > Shelf::kBlock) flush();
      put_count(block, node->size + 1U);
      block += node->text();
      put_signed(block, node->word.load());
      put_count(block, node->note.load());
    });
  }
  flush();
  writer.finish(has_cycles ? kHasCycles : "", workspace);
}

bool read_kept_store(const Shelf::Item& item, PositionStore& store, Workspace& workspace) {
  workspace.for_each(item.size() / Shelf::kBlock, [&](std::size_t number) {
    std::string block(Shelf::kBlock, '\0');
    item.read(number, std::as_writable_bytes(std::span(block)));
    ByteReader reader(block, "a kept table's positions are damaged");
    std::vector<Move> positions;
    std::vector<std::pair<std::int64_t, std::uint32_t>> values;
    while (const std::uint64_t size = reader.count(UINT16_MAX)) {
      positions.push_back({reader.take(size - 1)});
      const auto word = static_cast<std::int64_t>(reader.signed_number());
      values.emplace_back(word, reader.count(UINT32_MAX));
    }
    std::vector<Node*> nodes;
    store.intern(positions, nodes);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      nodes[i]->word.store(values[i].first, std::memory_order_relaxed);
      nodes[i]->note.store(values[i].second, std::memory_order_relaxed);
    }
  });
  return item.summary() == kHasCycles;
}

}  // namespace gamesweep::textual
