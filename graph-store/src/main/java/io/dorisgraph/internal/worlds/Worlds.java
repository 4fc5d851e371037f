package io.dorisgraph.internal.worlds;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.table.EntityTables;
import io.dorisgraph.internal.layout.table.VariableTable;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.metadata.Tag;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.catalog.Catalog;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.store.catalog.WorldLeftovers;
import io.dorisgraph.internal.store.commit.Sequencer;
import io.dorisgraph.internal.store.index.IndexChanges;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes, tags, detaches and drops worlds. Each of these is one commit. */
public record Worlds(
    Tables tables,
    Catalog catalog,
    CommitLog log,
    IndexChanges indexes,
    WorldLeftovers leftovers,
    Sequencer sequencer,
    Author author) {
  /** Each fork on the way to the root adds to every scan of a statement. */
  private static final int MAX_DEPTH = 16;

  public WorldEntry create(String name) {
    return sequencer.commitAlone(
        batch -> {
          claim(name);
          WorldEntry world = WorldEntry.root(name, batch.number());
          batch.fill(name, CommitReason.CREATE, null, author, KeySummary.EMPTY);
          batch.add(world);
          return world;
        });
  }

  /** The fork gets its parent's elements, indexes and variables. */
  public WorldEntry fork(WorldAt parent, String name) {
    return sequencer.commitAlone(
        batch -> {
          claim(name);
          checkDepth(catalog.worlds().resolve(parent));
          WorldEntry fork = WorldEntry.fork(name, batch.number(), parent.name(), log.head(parent));
          batch.fill(name, CommitReason.FORK, parent.name(), author, catalog.keys(parent.name()));
          batch.add(fork);
          indexes.inherit(log.endOfState(parent), fork, batch);
          tables
              .writers()
              .mergeBaseCopy(fork)
              .ifPresent(base -> batch.add(new BulkWrite.Copy(parent.name(), List.of(name, base))));
          batch.add(
              new VariableTable(tables, name).rows(new VariableTable(tables, parent.name()).all()));
          return fork;
        });
  }

  /** Makes a fork a root world, with its own copy of each row. It keeps its past and its forks. */
  public WorldEntry detach(String name) {
    return sequencer.commitAlone(
        batch -> {
          WorldEntry fork = requireFork(catalog.worlds().get(name), "detached from");
          WorldEntry root = fork.detachedAt(batch.number());
          batch.concern(name, CommitReason.DETACH, author);
          batch.add(root);
          Optional<String> base = tables.writers().mergeBaseCopy(fork);
          if (base.isPresent()) {
            batch.add(new BulkWrite.Erase(base.get()));
          } else {
            batch.add(indexes.adoption(catalog.worlds().present(name), batch));
            // Readers need the tombstones until they know of the commit. Where other processes
            // write they stay: a DELETE goes by key, and could hit a row that is newer.
            if (!tables.has(EngineFeature.MULTI_PROCESS)) {
              batch.cleanUp(() -> new EntityTables(tables).deleteTombstones(name, batch.number()));
            }
          }
          return root;
        });
  }

  /** Removes a world with its history. A refusal names those of its forks that may be shown. */
  public void drop(WorldEntry seen, Predicate<String> shown) {
    String name = seen.name();
    sequencer.commitAlone(
        batch -> {
          WorldEntry world = catalog.worlds().current(seen);
          checkMayGo(name, shown);
          batch.fill(name, CommitReason.DROP, null, author, KeySummary.EMPTY);
          batch.add(world.droppedAt(batch.number()));
          batch.add(new BulkWrite.Erase(name));
          batch.add(new BulkWrite.Erase(world.waitingRoom().name()));
          tables
              .writers()
              .mergeBaseCopy(world)
              .ifPresent(base -> batch.add(new BulkWrite.Erase(base)));
          indexes.dropAll(name, batch);
          batch.cleanUp(() -> leftovers.clear(name));
          batch.cleanUp(() -> new EntityTables(tables).deleteHistory(name, batch.number()));
          return world;
        });
  }

  /** Names the state that the world has at that point, and returns its commit. */
  public long tag(WorldAt world, String name) {

    log.checkKeepsPast("a tag");
    Texts.checkName("tag", name);
    return sequencer.commitAlone(
        batch -> {
          catalog.worlds().resolve(world);
          if (catalog.worlds().tags(catalog.worlds().get(world.name())).containsKey(name)) {
            throw new DorisGraphException(
                ErrorCode.DUPLICATE_KEY,
                "the world %s has a tag %s already; untag it first, or choose another name"
                    .formatted(Texts.quote(world.name()), Texts.quote(name)));
          }
          long commit = log.head(world);
          batch.concern(world.name(), CommitReason.TAG, author);
          batch.add(new Tag(world.name(), name, batch.number(), commit));
          return commit;
        });
  }

  /** Returns the commit that the tag named, which a purge need no longer spare. */
  public long untag(String world, String name) {
    return sequencer.commitAlone(
        batch -> {
          long commit = log.tagged(catalog.worlds().get(world), name);
          batch.concern(world, CommitReason.TAG, author);
          batch.add(new Tag(world, name, batch.number(), null));
          return commit;
        });
  }

  /** Takes what would be done with its parent. */
  @CanIgnoreReturnValue
  public static WorldEntry requireFork(WorldEntry world, String verb) {
    if (world.parent() == null) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the world %s is no fork, so it has no parent to be %s"
              .formatted(Texts.quote(world.name()), verb));
    }
    return world;
  }

  private void claim(String name) {
    tables.checkFits(WorldCatalog.checkName(name), Entity.VERTEX, "", "");
    tables.checkFits(name, Entity.EDGE, "", "");
    if (catalog.worlds().find(name).isPresent()) {
      throw new DorisGraphException(
          ErrorCode.DUPLICATE_KEY,
          "there is a world "
              + Texts.quote(name)
              + " already; drop it first, or choose another name");
    }
    leftovers.clear(name);
  }

  private static void checkDepth(World parent) {
    if (parent.lineage().size() > MAX_DEPTH) {
      throw new DorisGraphException(
          ErrorCode.LIMIT_EXCEEDED,
          "forks go at most %s deep; detach %s, and fork it then"
              .formatted(MAX_DEPTH, Texts.quote(parent.name())));
    }
  }

  private void checkMayGo(String name, Predicate<String> shown) {
    List<String> forks = Lists.transform(catalog.worlds().forksOf(name), WorldEntry::name);
    List<String> named = forks.stream().filter(shown).toList();
    if (name.equals(WorldNames.DEFAULT) || !forks.isEmpty()) {
      String obstacle =
          forks.isEmpty()
              ? "it always exists"
              : "it has forks; first drop or detach "
                  + Texts.quote(named)
                  + (named.size() == forks.size()
                      ? ""
                      : (named.isEmpty() ? "" : ", and ") + "those that you may not read");
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the world " + Texts.quote(name) + " cannot be dropped: " + obstacle);
    }
  }
}
