package io.dorisgraph.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.Hashing;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.schema.WorldNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of graph_world. Each change to a world adds one, and the last counts.
 *
 * @param commit the one that wrote this row
 * @param born the commit that made the world, or 0 if none did. It tells it from an earlier world
 *     of the same name.
 * @param forkPoint the commit of its parent that a fork began with
 * @param mergeBase its own state as of this commit is the last that its parent has seen
 * @param keptFrom a purge has made the commits before this one unreadable, unless they are pinned
 * @param movedTo the events up to this commit are in the {@link EventArchive}, with the same effect
 *     until they are brought back
 */
public record WorldEntry(
    String name,
    long commit,
    boolean dropped,
    long born,
    @Nullable String parent,
    long forkPoint,
    long mergeBase,
    long keptFrom,
    long movedTo) {
  private static final Column NAME = new Column("world_id", SqlType.TEXT);
  private static final Column COMMIT = new Column("commit_no", SqlType.INTEGER);
  private static final Column DROPPED = new Column("dropped", SqlType.INTEGER);
  private static final Column BORN = new Column("born_commit_no", SqlType.INTEGER);
  private static final Column PARENT = new Column("parent_id", SqlType.TEXT);
  private static final Column FORK_POINT = new Column("fork_commit_no", SqlType.INTEGER);
  private static final Column MERGE_BASE = new Column("merge_commit_no", SqlType.INTEGER);
  private static final Column KEPT_FROM = new Column("kept_commit_no", SqlType.INTEGER);

  private static final Column MOVED_TO = new Column("moved_commit_no", SqlType.INTEGER);
  static final ImmutableList<Column> COLUMNS =
      ImmutableList.of(
          NAME, COMMIT, DROPPED, BORN, PARENT, FORK_POINT, MERGE_BASE, KEPT_FROM, MOVED_TO);

  public static WorldEntry root(String name, long born) {
    return new WorldEntry(name, born, false, born, null, 0, 0, 0, 0);
  }

  public static WorldEntry fork(String name, long born, String parent, long forkPoint) {
    return new WorldEntry(name, born, false, born, parent, forkPoint, born, 0, 0);
  }

  public WorldEntry droppedAt(long now) {
    return new WorldEntry(name, now, true, born, null, 0, 0, 0, 0);
  }

  public WorldEntry detachedAt(long now) {
    return new WorldEntry(name, now, false, born, null, 0, 0, keptFrom, movedTo);
  }

  public WorldEntry mergedAt(long now, long head) {
    return new WorldEntry(name, now, false, born, parent, forkPoint, head, keptFrom, movedTo);
  }

  public WorldEntry purgedAt(long now, long upTo) {
    return new WorldEntry(name, now, false, born, parent, forkPoint, mergeBase, upTo, movedTo);
  }

  public WorldEntry tieredAt(long now, long upTo) {
    return new WorldEntry(name, now, false, born, parent, forkPoint, mergeBase, keptFrom, upTo);
  }

  /** The engine has the events of all commits after this one. */
  public long readableFrom() {
    return Math.max(keptFrom, movedTo);
  }

  /** Whether the archive answers for the events of that commit. */
  public boolean hasMoved(long eventCommit) {
    return eventCommit > keptFrom && eventCommit <= movedTo;
  }

  /** Tells this world from all others of its database, earlier ones of its name among them. */
  public String key() {
    return born + "-" + Hashing.sha256().hashString(name, UTF_8).toString().substring(0, 16);
  }

  /** Holds, as no part of any world, the edges that have come for this one before their ends. */
  public World waitingRoom() {
    return World.root(WorldNames.RESERVED + "waiting/" + key());
  }

  static WorldEntry read(Row row) {
    return new WorldEntry(
        row.text(NAME),
        row.integer(COMMIT),
        row.integer(DROPPED) != 0,
        row.integer(BORN),
        (String) row.get(PARENT),
        row.integer(FORK_POINT),
        row.integer(MERGE_BASE),
        row.integer(KEPT_FROM),
        row.integer(MOVED_TO));
  }

  static Batch rows(List<WorldEntry> entries) {
    return Batch.of("graph_world", entries)
        .text(NAME.name(), WorldEntry::name)
        .text(PARENT.name(), WorldEntry::parent)
        .column(COMMIT.name(), SqlType.INTEGER, WorldEntry::commit)
        .column(DROPPED.name(), SqlType.INTEGER, entry -> entry.dropped ? 1L : 0L)
        .column(BORN.name(), SqlType.INTEGER, WorldEntry::born)
        .column(FORK_POINT.name(), SqlType.INTEGER, WorldEntry::forkPoint)
        .column(MERGE_BASE.name(), SqlType.INTEGER, WorldEntry::mergeBase)
        .column(KEPT_FROM.name(), SqlType.INTEGER, WorldEntry::keptFrom)
        .column(MOVED_TO.name(), SqlType.INTEGER, WorldEntry::movedTo)
        .build();
  }
}
