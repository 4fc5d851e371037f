package io.dorisgraph.internal.store.index;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.index.PropertyIndex;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.index.TextIndex;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.layout.stage.RewrittenRows;
import io.dorisgraph.internal.layout.stage.Stage;
import io.dorisgraph.internal.layout.table.IndexTable;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.catalog.IndexCatalog;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.store.check.UniqueKeys;
import io.dorisgraph.internal.store.commit.Sequencer;
import io.dorisgraph.internal.store.commit.WriteBatch;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.transaction.IndexRules;
import io.dorisgraph.internal.store.transaction.RowEncoder;
import io.dorisgraph.internal.value.Document;
import io.dorisgraph.internal.value.SearchText;
import io.dorisgraph.internal.value.Texts;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Makes, renews and drops indexes, with what they keep in the tables. Commits wait meanwhile. */
public record IndexChanges(
    Tables tables,
    WorldCatalog worlds,
    IndexCatalog catalog,
    IndexRules rules,
    ElementReader elements,
    UniqueKeys uniqueKeys,
    Sequencer sequencer) {
  /** How often it starts over because another program has written one of its rows. */
  private static final int MAX_ATTEMPTS = 3;

  /**
   * Refuses an index that vertices break already. The listener hears of those that have been read.
   */
  public void create(Index index, IntConsumer listener) {
    commit(
        batch -> {
          World world = worlds.present(index.world());
          checkIsNew(index);
          if (index instanceof UniqueKey unique) {
            uniqueKeys.verifyNew(unique, world, "change one of them, and create it again");
          }
          restate(
              batch,
              index,
              true,
              rows -> {
                if (index instanceof VectorIndex vectors) {
                  rows.forEach(row -> vectors.vectorOf(row.id(), row.attributes()));
                }
                listener.accept(rows.size());
              });
          batch.add(IndexTable.rows(List.of(index), false, batch.number()));
        });
  }

  /** Writes again what the index keeps in the tables. */
  public void renew(Index index, IntConsumer listener) {
    commit(
        batch -> {
          checkExists(index);
          restate(batch, index, true, rows -> listener.accept(rows.size()));
        });
  }

  public void drop(Index index) {
    commit(
        batch -> {
          checkExists(index);
          restate(batch, index, false, rows -> {});
          drop(batch, List.of(index));
        });
  }

  private void commit(Consumer<WriteBatch> planning) {
    for (int attempt = 1; ; attempt++) {
      try {
        sequencer.commitAlone(
            batch -> {
              planning.accept(batch);
              return batch;
            });
        return;
      } catch (DorisGraphException e) {
        if (e.code() != ErrorCode.WRITE_CONFLICT || attempt == MAX_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  private void drop(WriteBatch batch, List<Index> indexes) {
    batch.add(IndexTable.rows(indexes, true, batch.number()));
    for (DorisVectors table : DorisVectors.of(tables, indexes)) {
      batch.cleanUp(
          () -> {
            boolean used =
                DorisVectors.of(tables, catalog.all()).stream()
                    .anyMatch(other -> other.table().equals(table.table()));
            if (used) {
              table.clear();
            } else {
              table.drop();
            }
          });
    }
  }

  /** Has a commit drop a world's indexes. */
  public void dropAll(String world, WriteBatch batch) {
    drop(batch, catalog.of(world, Index.class));
  }

  /** Has a commit give a new fork the indexes that its parent had at the point of the fork. */
  public void inherit(WorldAt parent, WorldEntry world, WriteBatch batch) {
    String fork = world.name();
    List<Index> indexes = catalog.at(parent);
    batch.add(
        IndexTable.rows(Lists.transform(indexes, index -> index.in(fork)), false, batch.number()));
    if (tables.writers().inheritsFrom(world).isEmpty()) {
      DorisVectors.of(tables, indexes).forEach(table -> table.copyTo(fork));
    }
  }

  /** Prepares a fork's search indexes for the rows that it is about to adopt. */
  public BulkWrite.Adopt adoption(World fork, WriteBatch batch) {
    List<SearchIndex> indexes = catalog.of(fork.name(), SearchIndex.class);
    Stage texts = newStage(batch);
    if (!indexes.isEmpty()) {
      RowEncoder encoder = rules.encoder(indexes);
      List<DorisVectors> vectorTables = DorisVectors.of(tables, indexes);
      vectorTables.forEach(DorisVectors::create);
      elements
          .all(fork, Entity.VERTEX)
          .forEachBatch(
              rows -> {
                stage(
                    texts,
                    having(encoder.form().text().keys(), rows),
                    row -> textOnly(encoder, row),
                    row -> 0);
                vectorTables.forEach(table -> table.put(rows));
              });
    }
    return new BulkWrite.Adopt(fork, texts.name());
  }

  /**
   * Has the commit store the vertices with the index's keys as they must be with it, or without.
   */
  private void restate(
      WriteBatch batch, Index index, boolean stays, Consumer<List<ElementRow>> listener) {
    Set<KeySummary.Use> uses = new LinkedHashSet<>();
    if (index instanceof SearchIndex search && !search.readsColumn()) {
      World world = worlds.present(index.world());
      RowEncoder encoder = rules.encoder(stays ? with(search) : without(search));
      List<DorisVectors> vectorTables =
          stays && !world.isFork() ? DorisVectors.of(tables, List.of(index)) : List.of();
      vectorTables.forEach(DorisVectors::create);
      Stage stage = newStage(batch);
      Function<ElementRow, Document> form =
          row ->
              index instanceof TextIndex ? textOnly(encoder, row) : encoder.reapply(row).document();
      RewrittenRows shared = new RewrittenRows(tables, world, stage);
      // The text indexes share one column, in which one more changes the order of all keys.
      List<String> keys =
          index instanceof TextIndex
              ? rules.encoder(with(search)).form().text().keys()
              : index.keys();
      elements
          .vertices(world, elements.fieldsFor(search))
          .forEachBatch(
              all -> {
                List<ElementRow> rows = having(keys, all);
                if (!tables.writers().logsEveryWrite()) {
                  Map<String, Long> digests =
                      index instanceof VectorIndex vectors
                          ? shared.withMovedVector(vectors, rows)
                          : shared.withWrongText(encoder.form().text(), all);
                  // The rows are read after their digests, so a change in between fails the check.
                  stage(
                      stage,
                      List.copyOf(elements.byIds(world, Entity.VERTEX, digests.keySet()).values()),
                      form,
                      row -> requireNonNull(digests.get(row.id())));
                } else {
                  stage(stage, rows, form, row -> 0);
                }
                vectorTables.forEach(table -> table.put(rows));
                if (index instanceof VectorIndex) {
                  rows.forEach(
                      row ->
                          KeySummary.note(
                              uses, Entity.VERTEX, row.id(), row.label(), row.attributes()));
                }
                listener.accept(all);
              });
      batch.add(new BulkWrite.Restate(stage.name(), index.world(), index instanceof TextIndex));
      batch.require(shared::verify);
    } else if (stays && index instanceof PropertyIndex lookup) {
      rewriteOnDoris(batch, lookup);
    }
    batch.concern(index.world(), CommitReason.INDEX, Author.UNKNOWN, uses);
  }

  /**
   * Doris builds no index over the VARIANTs that it has already, so they are written again. Rows
   * that other programs write are left alone.
   */
  private void rewriteOnDoris(WriteBatch batch, PropertyIndex index) {
    World world = worlds.present(index.world());
    if (tables.has(EngineFeature.MULTI_PROCESS)
        && tables.writers().logsEveryWrite()
        && !world.isFork()) {
      RowEncoder encoder = rules.encoder(index.world());
      Stage stage = newStage(batch);
      elements
          .matching(world, Entity.VERTEX, Field.LABEL, List.of(index.label()), Set.of())
          .forEachBatch(
              rows ->
                  stage(
                      stage,
                      having(index.keys(), rows),
                      row -> encoder.reapply(row).document(),
                      row -> 0));
      batch.add(new BulkWrite.Restate(stage.name(), index.world(), false));
    }
  }

  private List<SearchIndex> with(SearchIndex index) {
    return Stream.concat(without(index).stream(), Stream.of(index)).toList();
  }

  private List<SearchIndex> without(SearchIndex index) {
    return catalog.of(index.world(), SearchIndex.class).stream()
        .filter(other -> !other.equals(index))
        .toList();
  }

  private static List<ElementRow> having(List<String> keys, List<ElementRow> rows) {
    return rows.stream()
        .filter(row -> !Collections.disjoint(row.attributes().asMap().keySet(), keys))
        .toList();
  }

  /**
   * A document with nothing but the vertex's search_text, which is all that is copied from the
   * stage.
   */
  private static Document textOnly(RowEncoder encoder, ElementRow row) {
    return new Document(
        "{}", null, null, SearchText.ours(row.attributes().asMap(), encoder.form().text()));
  }

  private Stage newStage(WriteBatch batch) {
    Stage stage = new Stage(tables);
    batch.cleanUp(stage::close);
    return stage;
  }

  private void stage(
      Stage stage,
      List<ElementRow> rows,
      Function<ElementRow, Document> form,
      ToLongFunction<ElementRow> origin) {
    if (!rows.isEmpty()) {
      tables.stage(
          stage.name(),
          Entity.VERTEX,
          rows.stream()
              .map(
                  row ->
                      new StagedRow(
                          row.id(),
                          row.label(),
                          form.apply(row),
                          StagedRow.Ends.NONE,
                          origin.applyAsLong(row)))
              .toList());
    }
  }

  private void checkExists(Index index) {
    if (!catalog.named(index.world(), index.name()).equals(index)) {
      throw new DorisGraphException(
          ErrorCode.WRITE_CONFLICT,
          "the index " + Texts.quote(index.name()) + " has just been replaced; nothing was done");
    }
  }

  private void checkIsNew(Index index) {
    for (Index other : catalog.of(index.world(), Index.class)) {
      String name = Texts.quote(other.name());
      if (other.name().equals(index.name())) {
        throw duplicate(
            "there is an index " + name + " already; drop it first, or choose another name");
      } else if (other instanceof TextIndex one
          && index instanceof TextIndex another
          && one.language() == another.language()
          && Set.copyOf(one.keys()).equals(Set.copyOf(another.keys()))) {
        throw duplicate("the text index " + name + " has those keys already");
      } else if (other instanceof VectorIndex one
          && index instanceof VectorIndex another
          && one.key().equals(another.key())) {
        throw duplicate(
            "the key %s has the vector index %s already; drop that first"
                .formatted(Texts.quote(one.key()), name));
      }
    }
  }

  private static DorisGraphException duplicate(String message) {
    return new DorisGraphException(ErrorCode.DUPLICATE_KEY, message);
  }
}
