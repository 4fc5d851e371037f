package io.dorisgraph.internal.worlds;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.Range;
import com.google.common.collect.Streams;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Action;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.WorldEntry;
import io.dorisgraph.internal.value.Texts;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads graph_commit, which no purge shortens. */
public record CommitLog(Store store) {
  private static final Logger LOG = LoggerFactory.getLogger(CommitLog.class);
  private static final Column NUMBER = new Column("commit_no", SqlType.INTEGER);
  private static final Column WORLD = new Column("world_id", SqlType.TEXT);
  private static final Column TIME = new Column("committed_at", SqlType.TEXT);
  private static final Column ACTION = new Column("commit_action", SqlType.TEXT);
  private static final Column OTHER = new Column("other_world_id", SqlType.TEXT);
  private static final Column USER = new Column("user_id", SqlType.TEXT);
  private static final Column CHANGES = new Column("change_count", SqlType.INTEGER);

  /** Both engines take years of four digits. */
  private static final Range<Instant> TIMES =
      Range.closed(Instant.EPOCH, Instant.parse("9999-01-01T00:00:00Z"));

  /**
   * What a commit has meant to one world.
   *
   * @param other the world that was forked or merged
   * @param user null if it has none, or several
   */
  public record Entry(
      long commit,
      String world,
      Instant time,
      Action action,
      @Nullable String other,
      @Nullable String user,
      long changes) {}

  /** Refuses a point as of which the world cannot be read. */
  public WorldAt locate(String name, AsOf point) {
    WorldAt found = find(name, point);
    store.worlds().resolve(found);
    return found;
  }

  /** The commit that a point stands for, whether or not the world can be read as of it. */
  public WorldAt find(String name, AsOf point) {
    checkKeepsPast("asOf");
    store.catchUp();
    return new WorldAt(name, commit(store.worlds().get(name), point));
  }

  /** Those that have given the world a new state, newest first. */
  public Iterator<Entry> entries(WorldAt world, long limit) {
    if (!store.tables().format().isPresent()) {
      return Collections.emptyIterator();
    }
    return read(
        "%s ORDER BY commit_no DESC LIMIT %s"
            .formatted(states(store.worlds().get(world.name()), world.commit()), limit));
  }

  /** Those of all worlds and actions in a span of commits, oldest first. */
  public List<Entry> between(long after, long upTo) {
    return ImmutableList.copyOf(
        read(
            "commit_no > %s AND commit_no <= %s ORDER BY commit_no, world_id"
                .formatted(after, upTo)));
  }

  /** The first commit after that one to give the world a new state. */
  public Optional<Entry> next(WorldEntry world, long after) {
    return Streams.stream(
            read(
                "%s AND commit_no > %s ORDER BY commit_no LIMIT 1"
                    .formatted(states(world, Long.MAX_VALUE), after)))
        .findFirst();
  }

  /** The world's last commit by then whose events the change feed no longer needs, or 0. */
  public long lastReleased(String world, Instant time) {
    long wanted = head(new WorldAt(world, lastBy(time)));
    long announced = new FeedPosition(store).releasedUpTo();
    if (wanted <= announced) {
      return wanted;
    }
    LOG.warn(
        "The events of {} after commit {} stay until the change feed has announced them; if it is gone for good, purge once with --release-feed",
        Texts.quote(world),
        announced);
    return head(new WorldAt(world, announced));
  }

  private Iterator<Entry> read(String clauses) {
    String sql =
        "SELECT commit_no, world_id, %s, commit_action, other_world_id, user_id, change_count FROM graph_commit WHERE %s"
            .formatted(store.dialect().cast(TIME.name(), SqlType.TEXT), clauses);
    return Iterators.transform(
        query(sql, List.of(NUMBER, WORLD, TIME, ACTION, OTHER, USER, CHANGES)).rows(),
        row ->
            new Entry(
                row.integer(NUMBER),
                row.text(WORLD),
                row.instant(TIME),
                Action.valueOf(row.text(ACTION)),
                (String) row.get(OTHER),
                (String) row.get(USER),
                row.integer(CHANGES)));
  }

  /** The commit that gave the world the state that it has at that point, or 0 if none did. */
  public long head(WorldAt world) {
    return last(states(store.worlds().get(world.name()), world.commit()));
  }

  /** The last point at which the world still had the same elements, whatever its indexes. */
  WorldAt endOfState(WorldAt world) {
    return Optional.of(world)
        .filter(WorldAt::isPast)
        .flatMap(past -> next(store.worlds().get(past.name()), past.commit()))
        .map(next -> new WorldAt(world.name(), next.commit() - 1))
        .orElse(WorldAt.present(world.name()));
  }

  /** The last commit, of any world, that had begun by then. */
  public long lastBy(Instant time) {
    Instant bounded =
        Comparators.min(TIMES.upperEndpoint(), Comparators.max(TIMES.lowerEndpoint(), time));
    return last("committed_at <= " + store.dialect().literal(bounded, SqlType.TIMESTAMP));
  }

  void checkKeepsPast(String feature) {
    if (store.hasOtherWriters()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          feature
              + " needs exclusive writers: other programs write to these tables, and history holds only DorisGraph's commits; to keep a state, fork the present");
    }
  }

  private long commit(WorldEntry world, AsOf point) {
    if (point instanceof AsOf.Time time) {
      return lastBy(time.instant());
    } else if (point instanceof AsOf.Tagged tag) {
      return tagged(world, tag.name());
    }
    long number = ((AsOf.Commit) point).number();
    if (number > store.lastCommit()) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "there is no commit %s yet; the last is %s".formatted(number, store.lastCommit()));
    }
    // A fork begins as its parent was at the point of the fork.
    return world.parent() != null && number == world.forkPoint() ? world.born() : number;
  }

  long tagged(WorldEntry world, String name) {
    Map<String, Long> tags = store.worlds().tags(world);
    Long commit = tags.get(name);
    if (commit == null) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          "the world %s has no tag %s; %s"
              .formatted(
                  Texts.quote(world.name()),
                  Texts.quote(name),
                  tags.isEmpty()
                      ? "it has none at all"
                      : "use one of " + Texts.quote(Texts.nearest(name, tags.keySet()))));
    }
    return commit;
  }

  private String states(WorldEntry world, long upTo) {
    GraphDialect dialect = store.dialect();
    return "world_id = %s AND commit_no >= %s AND commit_no <= %s AND commit_action IN (%s)"
        .formatted(
            dialect.textLiteral(world.name()),
            world.born(),
            upTo,
            Stream.of(Action.values())
                .filter(Action::makesState)
                .map(action -> dialect.textLiteral(action.name()))
                .collect(joining(", ")));
  }

  private long last(String condition) {
    String sql = "SELECT COALESCE(MAX(commit_no), 0) FROM graph_commit WHERE " + condition;
    return store.tables().engine().queryNumber(sql);
  }

  private Cursor query(String sql, List<Column> columns) {
    return store.tables().engine().query(sql, columns);
  }
}
