package io.dorisgraph.internal.store;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.layout.Commit;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Literal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What the commits so far have made of the worlds and their key summaries. It is held in memory,
 * since every plan needs it.
 */
final class Catalog {
  private static final Column WORLD = new Column("world_id", SqlType.TEXT);

  private static final Column NUMBER = new Column("commit_no", SqlType.INTEGER);

  private static final Column TOPICS = new Column("topics", SqlType.TEXT);

  private final Tables tables;
  private final ChangeClock clock;
  private final TopicVersions topicVersions = new TopicVersions();
  private final Engine engine;
  private final WorldCatalog worlds;
  private final KeyCatalog keys = new KeyCatalog();
  private final boolean hasOnlyOwnRows;

  private volatile long lastCommit;
  private volatile boolean inDoubt;

  /** A commit of our own that may not be visible yet, so that what is read now would miss it. */
  private volatile long awaited;

  Catalog(Tables tables, Duration ttl, Extensions extensions) {
    this.tables = tables;
    this.engine = tables.engine();
    this.clock = new ChangeClock(tables, ttl, extensions, this::catchUp);
    this.worlds = new WorldCatalog(tables, this::catchUp);
    this.hasOnlyOwnRows = !tables.format().isShared() && !findsRowWithoutCommit();
    refresh();
  }

  /** Whether commits have written every row, so that each edge has its two ends. */
  boolean hasOnlyOwnRows() {
    return hasOnlyOwnRows;
  }

  void await(long commit) {
    awaited = commit;
  }

  /** Says whether a write has failed, which may have taken its number all the same. */
  void setInDoubt(boolean failed) {
    inDoubt = failed;
  }

  ChangeClock clock() {
    return clock;
  }

  TopicVersions topicVersions() {
    return topicVersions;
  }

  WorldCatalog worlds() {
    return worlds;
  }

  /** The number of the last commit, which on a server another process may have made. */
  @CanIgnoreReturnValue
  long catchUp() {
    if (!engine.isRemote() && !inDoubt) {
      return lastCommit;
    }
    return refresh();
  }

  /** Reads what other processes have committed, and gives the number of the last visible commit. */
  @CanIgnoreReturnValue
  long refresh() {
    long known = lastCommit;
    long last =
        tables.format().isPresent()
            ? engine
                .query("SELECT COALESCE(MAX(commit_no), 0) FROM graph_commit", List.of(NUMBER))
                .toList()
                .get(0)
                .integer(NUMBER)
            : 0;
    long late = awaited;
    if (late > 0) {
      clock.noteOthersCommit();
      awaited = last >= late ? 0 : late;
    }
    if (last <= known) {
      return last;
    }
    clock.noteOthersCommit();

    String commits =
        "SELECT world_id, topics, MAX(commit_no) FROM graph_commit WHERE commit_no > "
            + known
            + " GROUP BY world_id, topics";
    for (Row row : engine.query(commits, List.of(WORLD, TOPICS, NUMBER)).toList()) {
      topicVersions.note(row.integer(NUMBER), row.text(WORLD), Topics.split(row.text(TOPICS)));
    }
    List<Row> entries = between("graph_world", WorldEntry.COLUMNS, known, last, "commit_no");
    List<Row> tags = between("graph_tag", Tag.COLUMNS, known, last, "commit_no");
    List<Row> uses =
        between(KeyCatalog.TABLE, KeyCatalog.COLUMNS, known, last, KeyCatalog.KEY.name());
    learn(last, Lists.transform(entries, WorldEntry::read), Lists.transform(tags, Tag::read), uses);
    // What the shared cache has given meanwhile was of the versions before.
    clock.noteOthersCommit();
    return last;
  }

  KeySummary keys(String world) {
    return keys.of(world);
  }

  /** The last commit that reads are known to see. */
  long lastCommit() {
    long late = awaited;
    return late > 0 ? Math.min(lastCommit, late - 1) : lastCommit;
  }

  /** See {@link Store#version}. */
  String version(long commit) {
    return commit
        + Commit.nonceOf(engine, commit).map(nonce -> "-" + nonce.substring(0, 8)).orElse("");
  }

  /** The last commit of a world, if it is certain that reads see that one. */
  OptionalLong settledCommit(String world) {
    return topicVersions.settled(world).stream()
        .filter(commit -> commit <= lastCommit() && !inDoubt)
        .findFirst();
  }

  /** Tells readers of a commit's keys before any of its rows can be seen, and gives its records. */
  synchronized List<Batch> announce(WriteBatch batch, Instant time, String nonce) {
    Literal number = Literal.of(batch.number);
    List<Batch> records = new ArrayList<>();
    records.add(
        Batch.of("graph_commit", batch.parts)
            .text(WORLD.name(), WriteBatch.Part::world)
            .text(TOPICS.name(), part -> Topics.join(part.topics()))
            .text("commit_action", part -> part.action().name())
            .text("other_world_id", WriteBatch.Part::other)
            .text("user_id", WriteBatch.Part::user)
            .column("change_count", SqlType.INTEGER, part -> (long) part.changes().size())
            .constant(NUMBER.name(), number)
            .constant("committed_at", Literal.of(time))
            .constant("nonce", Literal.of(nonce))
            .build());
    records.addAll(List.of(WorldEntry.rows(batch.entries), Tag.rows(batch.tags)));
    batch.parts.forEach(part -> records.add(keys.announce(part, number)));
    return records;
  }

  /** Notes what a commit of this process has stored. */
  synchronized void confirm(WriteBatch batch) {
    if (batch.number > lastCommit) {
      batch.parts.forEach(part -> keys.noteStored(part.world(), part.uses()));
      noteWorlds(batch.number, batch.entries, batch.tags);
    }
  }

  /** The keys come first, so that no one finds a new world without them. */
  private synchronized void learn(
      long last, List<WorldEntry> entries, List<Tag> tags, List<Row> uses) {
    long known = lastCommit;
    Map<String, Long> drops = new HashMap<>();
    for (WorldEntry entry : entries) {
      if (entry.dropped() && entry.commit() > known) {
        drops.put(entry.name(), entry.commit());
        noteWorld(entry);
      }
    }
    keys.learn(uses, world -> drops.getOrDefault(world, known));
    noteWorlds(last, entries, tags);
  }

  private void noteWorlds(long last, List<WorldEntry> entries, List<Tag> tags) {
    tags.forEach(worlds::note);
    entries.forEach(this::noteWorld);
    lastCommit = Math.max(lastCommit, last);
  }

  private void noteWorld(WorldEntry entry) {
    if (worlds.note(entry)) {
      keys.forget(entry.name());
    }
  }

  private List<Row> between(
      String table, List<Column> columns, long known, long last, String order) {
    String sql =
        "SELECT %s FROM %s WHERE commit_no > %s AND commit_no <= %s ORDER BY %s"
            .formatted(
                String.join(", ", Lists.transform(columns, Column::name)),
                table,
                known,
                last,
                order);
    return engine.query(sql, columns).toList();
  }

  /** The engines answer this from the least and greatest value of each block. */
  private boolean findsRowWithoutCommit() {
    String sql =
        "SELECT commit_no FROM (SELECT commit_no FROM entity_common UNION ALL SELECT commit_no FROM entity_edge) r WHERE commit_no = 0 LIMIT 1";
    return !engine.query(sql, List.of(NUMBER)).toList().isEmpty();
  }
}
