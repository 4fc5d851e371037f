package io.dorisgraph.internal.store.transaction;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.stage.Stage;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The uncommitted changes of one transaction to one world. To SQL they are layers over that world:
 * the latest few are written into each statement, and the rest have been staged.
 */
public final class Buffer implements AutoCloseable {
  private static final int MAX_INLINE_CHANGES = 32;

  private record Key(Entity entity, String id) {}

  private record Side(Field end, String vertexId) {}

  private final Tables tables;
  private final IndexRules rules;
  private final WorldCatalog worlds;
  private final WorldAt world;

  /** See {@code WorldEntry.born}. It is noted at the first write. */
  private long born;

  private final Map<Key, Change> changes = new LinkedHashMap<>();
  private final SetMultimap<Side, String> edgeIds = LinkedHashMultimap.create();
  private final Map<Key, Change> unstaged = new LinkedHashMap<>();
  private KeySummary stagedKeys = KeySummary.EMPTY;
  private @Nullable Stage stage;
  private final List<Key> log = new ArrayList<>();

  private int lastEdgeRewrite;
  private final Set<MatchKey> sought = new HashSet<>();

  public Buffer(Tables tables, IndexRules rules, WorldCatalog worlds, WorldAt world) {
    this.worlds = worlds;
    this.tables = tables;
    this.rules = rules;
    this.world = world;
  }

  /** What the transaction has done to the element, if anything. */
  public @Nullable Change get(Entity entity, String id) {
    return changes.get(new Key(entity, id));
  }

  /** The edges that the transaction has added, with the vertex at an end. */
  public List<EdgeRow> addedEdges(Field end, String vertexId) {
    return edgeIds.get(new Side(end, vertexId)).stream()
        .map(id -> (EdgeRow) requireNonNull(requireNonNull(get(Entity.EDGE, id)).after()))
        .toList();
  }

  /** Counts up with each write. */
  public int writes() {
    return log.size();
  }

  /** What has become of each element that was written after so many writes. */
  public List<Change> changesSince(int writes) {
    return log.subList(writes, log.size()).stream()
        .distinct()
        .map(key -> requireNonNull(changes.get(key)))
        .toList();
  }

  /**
   * Whether, after so many writes, an edge has come or gone that the transaction had written
   * before.
   */
  public boolean hasReplacedEdgeSince(int writes) {
    return lastEdgeRewrite > writes;
  }

  /** Replaces the version that the transaction sees now, if there is one, by another or by none. */
  public void replace(@Nullable ElementRow current, @Nullable ElementRow next, Author author) {
    ElementRow either = requireNonNull(next == null ? current : next);
    Key key = new Key(either.entity(), either.id());
    tables.checkWritable();
    if (log.isEmpty()) {
      born = worlds.get(world.name()).born();
    }
    if (current == null) {
      tables.checkFits(world.name(), either.entity(), either.id(), either.label());
    }
    if (next != null) {
      rules.verify(world.name(), next);
    }
    Change earlier = changes.get(key);
    Change change =
        new Change(
            key.entity(), key.id(), earlier == null ? current : earlier.before(), next, author);
    changes.put(key, change);
    unstaged.put(key, change);
    if (either instanceof EdgeRow edge) {
      BiConsumer<Side, String> index = change.added().isPresent() ? edgeIds::put : edgeIds::remove;
      index.accept(new Side(Field.SOURCE_ID, edge.source().id()), edge.id());
      index.accept(new Side(Field.TARGET_ID, edge.target().id()), edge.id());
    }
    log.add(key);
    if (earlier != null && either instanceof EdgeRow && (current == null || next == null)) {
      lastEdgeRewrite = log.size();
    }
  }

  /**
   * Notes that the transaction adds elements only where it finds none that are alike in this sense.
   * Its commit then fails if another transaction has added such a one meanwhile.
   */
  public void seek(MatchKey matchKey) {
    sought.add(matchKey);
  }

  /** Refuses to go on if the world that has been written to was dropped since. */
  public void checkWorldIsSame() {
    if (!log.isEmpty() && worlds.get(world.name()).born() != born) {
      throw dropped(world.name());
    }
  }

  /** The world with these changes over it. */
  public World world() {
    checkWorldIsSame();
    if (unstaged.size() > MAX_INLINE_CHANGES) {
      spill();
    }
    List<World.Layer> layers = new ArrayList<>();
    if (stage != null) {
      layers.add(new World.StagedLayer(stage.name()));
    }
    if (!unstaged.isEmpty()) {
      layers.add(new World.InlineLayer(asStored(unstaged.values())));
    }
    return worlds.resolve(world).under(layers);
  }

  @Override
  public void close() {
    if (stage != null) {
      stage.close();
    }
  }

  public String worldName() {
    return world.name();
  }

  public long born() {
    return born;
  }

  Set<MatchKey> sought() {
    return sought;
  }

  public KeySummary widen(KeySummary committed) {
    return committed.plus(stagedKeys.uses()).plus(KeySummary.usesIn(unstaged.values()));
  }

  /**
   * The changes, without those that cancel out. The list makes a copy whenever one is read, so that
   * what a commit decodes and encodes does not pile up in this buffer.
   */
  List<Change> netChanges() {
    return Lists.transform(
        changes.values().stream()
            .filter(change -> change.before() != null || change.after() != null)
            .toList(),
        Change::copy);
  }

  private List<Change> asStored(Collection<Change> some) {
    return rules.asStored(world.name(), some);
  }

  private void spill() {

    Stage target = stage == null ? new Stage(tables) : stage;
    stage = target;
    List<Change> stored = asStored(unstaged.values());
    for (Entity entity : Entity.values()) {
      List<StagedRow> rows =
          stored.stream().filter(change -> change.entity() == entity).map(StagedRow::of).toList();
      if (!rows.isEmpty()) {
        tables.restage(target.name(), entity, rows);
      }
    }
    stagedKeys = stagedKeys.plus(KeySummary.usesIn(unstaged.values()));
    unstaged.clear();
  }

  /** The error for a transaction whose world has been dropped. */
  public static DorisGraphException dropped(String world) {
    return new DorisGraphException(
        ErrorCode.WORLD_NOT_FOUND,
        "the world %s has been dropped since this transaction wrote to it; nothing was written"
            .formatted(Texts.quote(world)));
  }
}
