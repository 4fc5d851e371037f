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
 * The ids of elements that were read together, split into blocks. A traversal usually asks the same
 * of every element, so the first request fetches the answer for the whole block. The neighbours of
 * a block form the next batch, so child traversals of any depth are batched too.
 */
final class PrefetchBatch {
  private static final int BLOCK_SIZE = 1_000;

  private static final int MAX_DEFERRALS = 4;

  private record Hop(Object kind, int blockStart, int blockSize) {}

  private final ListMultimap<Entity, String> ids = ArrayListMultimap.create();
  private final Table<Entity, String, Integer> positions = HashBasedTable.create();
  private final NavigableSet<Integer> splits = new TreeSet<>();

  /** Soft, or a batch that is kept would hold on to all that was ever reached from it. */
  private final Map<Hop, SoftReference<PrefetchBatch>> neighbours = new HashMap<>();

  private final Supplier<PrefetchBatch> actual;
  private final int deferrals;
  private final @Nullable PinnedRows held;

  PrefetchBatch() {
    this.actual = () -> this;
    this.deferrals = 0;
    this.held = null;
  }

  private PrefetchBatch(Supplier<PrefetchBatch> actual, int deferrals, @Nullable PinnedRows held) {
    this.actual = actual;
    this.deferrals = deferrals;
    this.held = held;
  }

  /** The batch of a traversal whose rows are pinned. Its members are listed only for a fetch. */
  static PrefetchBatch holding(PinnedRows held, Supplier<PrefetchBatch> members) {
    return new PrefetchBatch(Suppliers.memoize(members::get), 1, held);
  }

  boolean holdsRows() {
    return held != null;
  }

  Prefetcher.@Nullable Fetched held(Prefetcher.Key key) {
    return held == null ? null : held.get(key);
  }

  /** A lazy batch of neighbours, which is computed only if one of them has to be fetched. */
  PrefetchBatch defer(Supplier<PrefetchBatch> reached) {
    return new PrefetchBatch(Suppliers.memoize(reached::get), deferrals + 1, null);
  }

  /** Each lazy batch keeps the one before it in memory, so their chain is limited. */
  boolean mayDefer() {
    return deferrals < MAX_DEFERRALS;
  }

  PrefetchBatch resolved() {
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

  /** The batch that a kind of hop from the vertex's block has reached, if it is known. */
  synchronized @Nullable PrefetchBatch neighbours(Object kind, String vertexId) {
    SoftReference<PrefetchBatch> known = neighbours.get(hop(kind, vertexId));
    return known == null ? null : known.get();
  }

  synchronized void setNeighbours(Object kind, String vertexId, PrefetchBatch reached) {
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
