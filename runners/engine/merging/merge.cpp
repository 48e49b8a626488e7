#include "runners/engine/merging/merge.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "runners/engine/merging/row_feed.hpp"
#include "runners/engine/merging/sorted_rows.hpp"
#include "runners/model/reducer.hpp"
#include "runners/model/resident.hpp"

namespace gamesweep {
namespace {

void publish_table(TableSink& sink, const std::string& group, const TableSchema& schema,
                   const TableSize& size,
                   const std::function<void(const RowVisitor&)>& for_each_row) {
  std::vector<std::size_t> widths;
  for (std::size_t i = 0; i < schema.columns.size(); ++i) {
    if (!schema.columns[i].hidden) widths.push_back(size.widths[i]);
  }
  sink.begin_table(group, published(schema), size.rows, widths);
  Row visible;
  for_each_row([&](const Row& row) {
    publish(schema, row, visible);
    sink.write(visible);
  });
  sink.end_table();
}

// Shows each row to the expectations on its way to another sink.
class CheckingSink final : public TableSink {
 public:
  CheckingSink(TableSink& next, std::vector<Expectation> expectations)
      : next_(next), expectations_(std::move(expectations)) {}

  void begin_table(const std::string& group, const TableSchema& schema, std::uint64_t rows,
                   const std::vector<std::size_t>& widths) override {
    watching_.clear();
    for (Expectation& expectation : expectations_) {
      if (expectation.table() == schema.name) watching_.push_back(&expectation);
    }
    next_.begin_table(group, schema, rows, widths);
  }
  void write(const Row& row) override {
    for (Expectation* expectation : watching_) expectation->see(row);
    next_.write(row);
  }
  void end_table() override { next_.end_table(); }

  [[nodiscard]] const std::vector<Expectation>& expectations() const { return expectations_; }

 private:
  TableSink& next_;
  std::vector<Expectation> expectations_;
  std::vector<Expectation*> watching_;
};

class Merger {
 public:
  Merger(const Inventory& inventory, std::uint32_t experiment,
         const std::filesystem::path& scratch_folder, const NoteSink& notes)
      : planned_(inventory.job().experiments[experiment]),
        schemas_(planned_.tables),
        layout_(inventory.backlog(experiment)),
        notes_(notes),
        feed_(inventory, experiment, scratch_folder) {}

  void write_to(TableSink& sink) {
    reduce();
    planned_.experiment->finish(tables_);
    CheckingSink checking(sink, planned_.expectations);
    for (std::size_t table = 0; table < schemas_.size(); ++table) {
      const TableSchema& schema = schemas_[table];
      if (!schema.written) continue;
      if (schema.is_packed()) {
        publish_table(checking, planned_.name, schema, feed_.size(table),
                      [&](const RowVisitor& visit) { for_each_packed_row(table, visit); });
      } else {
        write_table(checking, planned_.name, schema, tables_[table]);
      }
    }
    write_expectations(sink, planned_.name, checking.expectations());
  }

 private:
  void for_each_packed_row(std::size_t table, const RowVisitor& visit) {
    const TableSchema& schema = schemas_[table];
    const RowVisitor review = planned_.experiment->reviewer(table, tables_);
    const bool is_noted = schema.keeping == Keeping::noted;
    NoteWriter tags = NoteWriter::of_tags(notes_, table);
    const auto pass_on = [&](Tag tag, const Row& row) {
      if (is_noted) tags.add(tag);
      if (review) review(row);
      visit(row);
    };
    if (schema.gather == Gather::stream) {
      feed_.for_each_row(table, pass_on);
    } else {
      SortedRows sorted(schema, feed_.size(table).rows);
      feed_.for_each_row(table, [&](Tag tag, const Row& row) { sorted.add(tag.point, row); });
      sorted.for_each_row(pass_on);
    }
    if (is_noted) tags.close();
  }

  // Each point's rows are reduced before they meet the others'. That is how a result notes them, so
  // kept points give the same sums, to the last bit, as computed ones.
  void reduce() {
    std::vector<Reducer> reducers(schemas_.begin(), schemas_.end());
    std::map<std::pair<std::size_t, std::size_t>, Reducer> open;  // By point and table.
    NoteWriter noted = NoteWriter::of_rows(notes_, schemas_);
    const auto close_points = [&] {
      for (auto& [whose, reducer] : open) {
        for (Row& row : reducer.take()) {
          noted.add({whose.first}, whose.second, row);
          reducers[whose.second].add(std::exchange(row, {}));
        }
      }
      open.clear();
    };
    std::size_t end_of_group = 0;
    feed_.gather([&](Tag tag, std::size_t table, const Row& row) {
      if (schemas_[table].keeping != Keeping::noted) {
        reducers[table].add(row, tag.step);
        return;
      }
      if (tag.point >= end_of_group) {
        close_points();
        const Backlog::Group& group = layout_.group_of_point(tag.point);
        end_of_group = group.first_point + group.points;
      }
      open.try_emplace({tag.point, table}, schemas_[table]).first->second.add(row, tag.step);
    });
    close_points();
    noted.close();
    for (Reducer& reducer : reducers) tables_.push_back(reducer.take());
  }

  const PlannedExperiment& planned_;
  const std::vector<TableSchema>& schemas_;
  const Backlog& layout_;
  const NoteSink& notes_;
  RowFeed feed_;
  std::vector<Rows> tables_;
};

}  // namespace

void write_table(TableSink& sink, const std::string& group, const TableSchema& schema,
                 const std::function<void(const RowVisitor&)>& for_each_row) {
  TableSize size(schema);
  for_each_row([&](const Row& row) { size.add(schema, row); });
  publish_table(sink, group, schema, size, for_each_row);
}

void write_table(TableSink& sink, const std::string& group, const TableSchema& schema,
                 const Rows& rows) {
  write_table(sink, group, schema, [&](const RowVisitor& visit) {
    for (const Row& row : rows) visit(row);
  });
}

void write_expectations(TableSink& sink, const std::string& group,
                        const std::vector<Expectation>& expectations) {
  if (expectations.empty()) return;
  Rows rows;
  for (const Expectation& expectation : expectations) {
    for (Row& row : expectation.report()) rows.push_back(std::move(row));
  }
  write_table(sink, group, Expectation::report_schema(), rows);
}

bool can_note_points(const Inventory& inventory, std::uint32_t experiment) {
  return inventory.job().experiments[experiment].experiment->points() != nullptr &&
         std::ranges::all_of(inventory.deliveries(experiment), [](const Delivery& delivery) {
           return delivery.shard == nullptr || delivery.shard->has_tags();
         });
}

void merge_tables(const Inventory& inventory, std::uint32_t experiment,
                  const std::filesystem::path& scratch_folder, TableSink& sink,
                  const NoteSink& notes) {
  trim_heap();  // The workers' heaps are of no use to this thread.
  at_place(inventory.job().experiments[experiment].place,
           [&] { Merger(inventory, experiment, scratch_folder, notes).write_to(sink); });
}

}  // namespace gamesweep
