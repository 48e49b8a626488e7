#include "runners/engine/merging/row_feed.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/util/varint.hpp"

namespace gamesweep {

RowFeed::RowFeed(const Inventory& inventory, std::uint32_t experiment,
                 const std::filesystem::path& scratch_folder)
    : tables_(inventory.job().experiments[experiment].tables),
      layout_(inventory.backlog(experiment)),
      reader_(inventory, experiment),
      straight_(layout_.shard_count()),
      reduced_(scratch_folder) {
  if (!layout_.is_empty()) throw std::logic_error("unfinished work cannot be merged");
  for (const TableSchema& schema : tables_) {
    sizes_.emplace_back(schema);
    packed_.emplace_back(scratch_folder);
  }
  for (const Delivery& delivery : inventory.deliveries(experiment)) {
    if (delivery.is_whole_shard()) {
      straight_[delivery.shard->last().shard] = &delivery;
    } else {
      sort(delivery);
    }
  }
  for (const Backlog::Group& group : layout_.groups()) {
    const auto shards = std::span(straight_).subspan(group.first_shard, group.shards);
    if (std::ranges::count(shards, nullptr) == 0) continue;
    for (const Delivery*& delivery : shards) {
      if (delivery != nullptr) sort(*std::exchange(delivery, nullptr));
    }
  }
  std::erase(straight_, nullptr);
}

void RowFeed::sort(const Delivery& delivery) {
  std::string bytes;
  reader_.for_each_row(delivery, [&](Tag tag, std::size_t table, const Row& row) {
    const TableSchema& schema = tables_[table];
    const std::size_t group = layout_.group_of_point(tag.point).first_point;
    bytes.clear();
    put_row(schema, row, bytes);
    if (schema.is_packed()) {
      sizes_[table].add(schema, row);
      packed_[table].add({group, tag.step, tag.point, delivery.piece}, bytes);
    } else {
      put_count(bytes, tag.step);
      reduced_.add({group, delivery.piece, tag.point, table}, bytes);
    }
  });
}

void RowFeed::interleave(DiskSorter& sorter, const DiskSorter::Visitor& visit_sorted,
                         const std::function<void(std::size_t, const RowBlock&)>& visit_block) {
  auto next = straight_.begin();
  const auto catch_up = [&](std::size_t point) {
    for (; next != straight_.end(); ++next) {
      const std::size_t first = reader_.first_point(**next);
      if (first > point) return;
      reader_.for_each_block(**next, [&](const RowBlock& block) { visit_block(first, block); });
    }
  };
  sorter.drain([&](const DiskSorter::Key& key, std::string_view bytes) {
    catch_up(key[0]);
    visit_sorted(key, bytes);
  });
  catch_up(SIZE_MAX);
}

void RowFeed::gather(const DeliveryReader::Visitor& visit) {
  Row sorted;
  const auto visit_sorted = [&](const DiskSorter::Key& key, std::string_view bytes) {
    const auto [group, piece, point, table] = key;
    take_row(tables_[table], bytes, sorted);
    const std::uint64_t step = ByteReader(bytes, "a sorted row has lost its step").count();
    visit({point, step}, table, sorted);
  };
  interleave(reduced_, visit_sorted, [&](std::size_t first, const RowBlock& block) {
    const TableSchema& schema = tables_[block.table];
    if (!schema.is_packed()) {
      block.for_each_row(schema, [&](Tag tag, const Row& row) {
        visit({first + tag.point, tag.step}, block.table, row);
      });
      return;
    }
    TableSize& size = sizes_[block.table];
    size.rows += block.rows;
    for (std::size_t i = 0; i < block.widths.size(); ++i) {
      size.widths[i] = std::max(size.widths[i], block.widths[i]);
    }
  });
}

void RowFeed::for_each_row(std::size_t table, const TaggedRowVisitor& visit) {
  Row sorted;
  const auto visit_sorted = [&](const DiskSorter::Key& key, std::string_view bytes) {
    const auto [group, step, point, piece] = key;
    take_row(tables_[table], bytes, sorted);
    visit({point, step}, sorted);
  };
  interleave(packed_[table], visit_sorted, [&](std::size_t first, const RowBlock& block) {
    if (block.table != table) return;
    block.for_each_row(tables_[table],
                       [&](Tag tag, const Row& row) { visit({first + tag.point, tag.step}, row); });
  });
}

}  // namespace gamesweep
