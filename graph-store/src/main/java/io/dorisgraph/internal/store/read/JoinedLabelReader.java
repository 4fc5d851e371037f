package io.dorisgraph.internal.store.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Query;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.value.JoinedLabels;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the vertex labels that join several, such as {@code a::b}, in the rows of a world. Commits
 * note such labels in the key summary, but format 1 and other programs do not.
 */
public final class JoinedLabelReader {
  private static final int MAX_WORLDS = 1_000;

  /** A name may be used again after a drop. */
  private record Key(WorldAt world, long born) {}

  private final Reads reads;
  private final WorldCatalog worlds;
  private final Cache<Key, Set<String>> known =
      Caffeine.newBuilder().maximumSize(MAX_WORLDS).executor(Runnable::run).build();

  public JoinedLabelReader(Reads reads, WorldCatalog worlds) {
    this.reads = reads;
    this.worlds = worlds;
  }

  /** Those of the key summary, and those that the rows held when this was first asked. */
  public Set<String> of(WorldAt world, KeySummary summary) {
    Key key = new Key(world, worlds.get(world.name()).born());
    Set<String> stored = known.getIfPresent(key);
    if (stored == null) {
      stored = read(worlds.resolve(world));
      known.put(key, stored);
    }
    return Sets.union(stored, summary.joinedLabels());
  }

  /** Those that the rows hold now. */
  public Set<String> read(World world) {
    List<Column> label = List.of(Scan.column(Field.LABEL));
    try (Cursor cursor =
        reads.open(
            world,
            current ->
                new Query(
                    new Aggregate(
                        Scan.of(Entity.VERTEX, current, List.of(Field.LABEL)),
                        label,
                        ImmutableMap.of()),
                    label,
                    List.of()))) {
      return Streams.stream(cursor.rows())
          .map(row -> row.text(label.get(0)))
          .filter(each -> each.contains(JoinedLabels.SEPARATOR))
          .collect(Collectors.toSet());
    }
  }
}
