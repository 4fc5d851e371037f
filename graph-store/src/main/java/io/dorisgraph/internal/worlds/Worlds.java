package io.dorisgraph.internal.worlds;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.Bulk;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.Action;
import io.dorisgraph.internal.store.IndexChanges;
import io.dorisgraph.internal.store.KeySummary;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.Tag;
import io.dorisgraph.internal.store.WorldCatalog;
import io.dorisgraph.internal.store.WorldEntry;
import io.dorisgraph.internal.store.WriteBatch;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Makes, tags, detaches and drops worlds. Each of these is one commit. */
public record Worlds(Store store, Author author) {
  /** Each fork on the way to the root adds to every scan of a statement. */
  private static final int MAX_DEPTH = 16;

  public WorldEntry create(String name) {
    return store.commitAlone(
        batch -> {
          claim(name);
          WorldEntry world = WorldEntry.root(name, batch.number());
          batch.fill(name, Action.CREATE, null, author, KeySummary.EMPTY);
          batch.add(world);
          return world;
        });
  }

  /** The fork gets its parent's elements, indexes and variables. */
  public WorldEntry fork(WorldAt parent, String name) {
    return store.commitAlone(
        batch -> {
          claim(name);
          checkDepth(store.worlds().resolve(parent));
          WorldEntry fork =
              WorldEntry.fork(
                  name, batch.number(), parent.name(), new CommitLog(store).head(parent));
          batch.fill(name, Action.FORK, parent.name(), author, store.keys(parent.name()));
          batch.add(fork);
          new IndexChanges(store).inherit(new CommitLog(store).endOfState(parent), name, batch);
          if (store.hasOtherWriters()) {
            batch.add(new Bulk.Copy(parent.name(), List.of(name, frozenBase(fork))));
          }
          batch.add(store.variables(name).rows(store.variables(parent.name()).all()));
          return fork;
        });
  }

  /** Makes a fork a root world, with its own copy of each row. It keeps its past and its forks. */
  public WorldEntry detach(String name) {
    return store.commitAlone(
        batch -> {
          WorldEntry fork = requireFork(store.worlds().get(name), "detached from");
          WorldEntry root = fork.detachedAt(batch.number());
          batch.concern(name, Action.DETACH, author);
          batch.add(root);
          if (store.hasOtherWriters()) {
            batch.add(new Bulk.Erase(frozenBase(fork)));
          } else {
            batch.add(new IndexChanges(store).adoption(store.worlds().present(name), batch));
            // Until the commit is known, a reader needs the tombstones. On Doris they stay: a
            // DELETE
            // goes by key, and could hit a row that another process has written meanwhile.
            if (!store.isRemote()) {
              for (Entity entity : Entity.values()) {
                batch.cleanUp(() -> sweep(entity.table(), name, batch, " AND status = 'DELETED'"));
              }
            }
          }
          return root;
        });
  }

  /** Removes a world with its history. A refusal names those of its forks that may be shown. */
  public void drop(WorldEntry seen, Predicate<String> shown) {
    String name = seen.name();
    store.commitAlone(
        batch -> {
          WorldEntry world = current(store, seen);
          checkMayGo(name, shown);
          batch.fill(name, Action.DROP, null, author, KeySummary.EMPTY);
          batch.add(world.droppedAt(batch.number()));
          batch.add(new Bulk.Erase(name));
          batch.add(new Bulk.Erase(world.waitingRoom().name()));
          if (world.parent() != null && store.hasOtherWriters()) {
            batch.add(new Bulk.Erase(frozenBase(world)));
          }
          new IndexChanges(store).dropAll(name, batch);
          batch.cleanUp(() -> store.clearLeftovers(name));
          batch.cleanUp(() -> sweep("graph_key", name, batch, ""));
          batch.cleanUp(() -> sweep("entity_event", name, batch, ""));
          return world;
        });
  }

  /** Names the state that the world has at that point, and gives its commit. */
  public long tag(WorldAt world, String name) {
    CommitLog log = new CommitLog(store);
    log.checkKeepsPast("a tag");
    Texts.checkName("tag", name);
    return store.commitAlone(
        batch -> {
          store.worlds().resolve(world);
          if (store.worlds().tags(store.worlds().get(world.name())).containsKey(name)) {
            throw new DorisGraphException(
                ErrorCode.DUPLICATE_KEY,
                "the world %s has a tag %s already; untag it first, or choose another name"
                    .formatted(Texts.quote(world.name()), Texts.quote(name)));
          }
          long commit = log.head(world);
          batch.concern(world.name(), Action.TAG, author);
          batch.add(new Tag(world.name(), name, batch.number(), commit));
          return commit;
        });
  }

  /** Gives the commit that the tag named, which a purge need no longer spare. */
  public long untag(String world, String name) {
    return store.commitAlone(
        batch -> {
          long commit = new CommitLog(store).tagged(store.worlds().get(world), name);
          batch.concern(world, Action.TAG, author);
          batch.add(new Tag(world, name, batch.number(), null));
          return commit;
        });
  }

  /** The entry of a world now, unless it is no longer the one for which roles were checked. */
  public static WorldEntry current(Store store, WorldEntry seen) {
    WorldEntry world = store.worlds().get(seen.name());
    if (world.born() != seen.born() || !Objects.equals(world.parent(), seen.parent())) {
      throw new DorisGraphException(
          ErrorCode.WRITE_CONFLICT,
          "the world %s has just been detached or replaced; nothing was done"
              .formatted(Texts.quote(seen.name())));
    }
    return world;
  }

  /** With shared writers: the world_id of the copy that shows what a fork has changed. */
  static String frozenBase(WorldEntry fork) {
    return WorldNames.RESERVED + "base/" + fork.born();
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
    store.tables().checkFits(WorldCatalog.checkName(name), Entity.VERTEX, "", "");
    store.tables().checkFits(name, Entity.EDGE, "", "");
    if (store.worlds().find(name).isPresent()) {
      throw new DorisGraphException(
          ErrorCode.DUPLICATE_KEY,
          "there is a world "
              + Texts.quote(name)
              + " already; drop it first, or choose another name");
    }
    store.clearLeftovers(name);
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
    List<String> forks = Lists.transform(store.worlds().forksOf(name), WorldEntry::name);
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

  /** Spares the rows of later commits, since another process may have made one already. */
  private void sweep(String table, String world, WriteBatch batch, String moreConditions) {
    store
        .tables()
        .engine()
        .execute(
            "DELETE FROM %s WHERE world_id = %s AND commit_no <= %s%s"
                .formatted(
                    table, store.dialect().textLiteral(world), batch.number(), moreConditions));
  }
}
