package io.dorisgraph.internal.structure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Table;
import io.dorisgraph.internal.row.Entity;
import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The ids of elements that were read together, in blocks. What a traversal asks of one element, it
 * will most likely ask of the others in its block, so that is fetched in the same statement. The
 * neighbours of a block are a cohort in turn, which keeps a child traversal of any depth in
 * batches.
 */
final class Cohort {
  private static final int BLOCK_SIZE = 1_000;

  private static final int MAX_DEFERRALS = 4;

  private record Hop(Object kind, int blockStart, int blockSize) {}

  private final ListMultimap<Entity, String> ids = ArrayListMultimap.create();
  private final Table<Entity, String, Integer> positions = HashBasedTable.create();
  private final NavigableSet<Integer> splits = new TreeSet<>();

  /** Soft, or a cohort that is kept would hold on to all that was ever reached from it. */
  private final Map<Hop, SoftReference<Cohort>> neighbours = new HashMap<>();

  private final Supplier<Cohort> actual;
  private final int deferrals;
  private final @Nullable HeldRows held;

  Cohort() {
    this.actual = () -> this;
    this.deferrals = 0;
    this.held = null;
  }

  private Cohort(Supplier<Cohort> actual, int deferrals, @Nullable HeldRows held) {
    this.actual = actual;
    this.deferrals = deferrals;
    this.held = held;
  }

  /** The cohort of a traversal whose rows are held. Its members are listed only for a fetch. */
  static Cohort holding(HeldRows held, Supplier<Cohort> members) {
    return new Cohort(Suppliers.memoize(members::get), 1, held);
  }

  boolean holdsRows() {
    return held != null;
  }

  Prefetcher.@Nullable Fetched held(Prefetcher.Key key) {
    return held == null ? null : held.get(key);
  }

  /**
   * A stand-in for the neighbours, to be worked out only if something about them has to be fetched.
   */
  Cohort defer(Supplier<Cohort> reached) {
    return new Cohort(Suppliers.memoize(reached::get), deferrals + 1, null);
  }

  /** Each stand-in holds on to the one before it. */
  boolean mayDefer() {
    return deferrals < MAX_DEFERRALS;
  }

  Cohort resolved() {
    return actual.get();
  }

  synchronized void add(Entity entity, String id) {
    if (!positions.contains(entity, id)) {
      positions.put(entity, id, ids.get(entity).size());
      ids.put(entity, id);
    }
  }

  /** The block that has the id. */
  synchronized List<String> block(Entity entity, String id) {
    int position = position(entity, id);
    return List.copyOf(ids.get(entity).subList(start(position), end(entity, position)));
  }

  /** Halves the block that has the id, since it brings too many rows. */
  synchronized void split(Entity entity, String id) {
    int position = position(entity, id);
    splits.add((start(position) + end(entity, position)) / 2);
  }

  /** The cohort that a kind of hop from the vertex's block has reached, if it is known. */
  synchronized @Nullable Cohort neighbours(Object kind, String vertexId) {
    SoftReference<Cohort> known = neighbours.get(hop(kind, vertexId));
    return known == null ? null : known.get();
  }

  synchronized void setNeighbours(Object kind, String vertexId, Cohort reached) {
    neighbours.put(hop(kind, vertexId), new SoftReference<>(reached));
  }

  private Hop hop(Object kind, String vertexId) {
    int position = position(Entity.VERTEX, vertexId);
    return new Hop(kind, start(position), end(Entity.VERTEX, position) - start(position));
  }

  private int position(Entity entity, String id) {
    add(entity, id);
    return requireNonNull(positions.get(entity, id));
  }

  private int start(int position) {
    return Math.max(
        position - position % BLOCK_SIZE, requireNonNullElse(splits.floor(position), 0));
  }

  private int end(Entity entity, int position) {
    int limit = Math.min(ids.get(entity).size(), position - position % BLOCK_SIZE + BLOCK_SIZE);
    return Math.min(limit, requireNonNullElse(splits.higher(position), limit));
  }
}
