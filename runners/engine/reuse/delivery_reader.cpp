#include "runners/engine/reuse/delivery_reader.hpp"

#include "runners/engine/reuse/notes.hpp"

namespace gamesweep {

void DeliveryReader::for_each_block(const Delivery& delivery,
                                    const std::function<void(const RowBlock&)>& visit) {
  const std::vector<TableSchema>& tables =
      delivery.logs->job().experiments[delivery.experiment].tables;
  delivery.logs->read_rows(*delivery.shard, log_, [&](std::string_view bytes) {
    for (const RowBlock& block : read_blocks(bytes, tables, delivery.shard->row_format())) {
      if (tables[block.table].gather != Gather::derived) visit(block);
    }
  });
}

std::size_t DeliveryReader::first_point(const Delivery& delivery) const {
  return inventory_.backlog(experiment_).group_of_shard(delivery.shard->last().shard).first_point;
}

void DeliveryReader::for_each_row(const Delivery& delivery, const Visitor& visit) {
  if (delivery.logs == nullptr) {
    read_result(delivery, visit);
    return;
  }
  const PlannedExperiment& origin = delivery.logs->job().experiments[delivery.experiment];
  for_each_block(delivery, [&](const RowBlock& block) {
    const TableSchema& schema = origin.tables[block.table];
    if (!delivery.is_same && schema.keeping == Keeping::remade) return;
    block.for_each_row(
        schema, [&](Tag tag, const Row& row) { pass_on(delivery, tag, block.table, row, visit); });
  });
}

void DeliveryReader::read_result(const Delivery& delivery, const Visitor& visit) const {
  const StoredWork& result = *inventory_.sources().result;
  const PlannedExperiment& origin = result.job().experiments[delivery.experiment];
  read_noted_rows(result, delivery.experiment, [&](Tag tag, std::size_t table, const Row& row) {
    pass_on(delivery, tag, table, row, visit);
  });
  Row row;
  for (std::size_t table = 0; table < origin.tables.size(); ++table) {
    const TableSchema& schema = origin.tables[table];
    if (!schema.written) continue;
    const auto restore = [&](const Row& shown) {
      if (!unpublish(schema, shown, row)) result.fail("its table '" + schema.name + "' was edited");
    };
    if (schema.keeping == Keeping::looked_up) {
      std::uint64_t place = 0;
      result.read_table(delivery.experiment, table, [&](const Row& shown) {
        restore(shown);
        pass_on(delivery, {origin.experiment->points()->point_of(row), place++}, table, row, visit);
      });
    } else if (schema.keeping == Keeping::noted && schema.is_packed()) {
      read_tagged_rows(result, delivery.experiment, table, [&](Tag tag, const Row& shown) {
        restore(shown);
        pass_on(delivery, tag, table, row, visit);
      });
    }
  }
}

void DeliveryReader::pass_on(const Delivery& delivery, Tag tag, std::size_t table, const Row& row,
                             const Visitor& visit) const {
  if (delivery.is_whole_shard()) {
    visit({first_point(delivery) + tag.point, tag.step}, table, row);
    return;
  }
  for (const Link link : links_between(delivery.links, tag.point, tag.point + 1)) {
    const Tag now{link.to, tag.step};
    if (delivery.is_same) {
      visit(now, table, row);
      continue;
    }
    KeptRow kept{link.to, table, row, tag.step};
    if (delivery.logs != nullptr) kept.piece = delivery.piece;
    planned_.experiment->points()->adopt(
        kept, planned_.tables,
        [&](std::size_t target, const Row& adopted) { visit(now, target, adopted); });
  }
}

}  // namespace gamesweep
