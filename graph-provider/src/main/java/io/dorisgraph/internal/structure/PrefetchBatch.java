package io.dorisgraph.internal.structure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import org.jspecify.annotations.Nullable;

/**
 * The ids of elements that were read together, split into blocks. A traversal usually asks the same
 * of every element, so the first request fetches the answer for the whole block. The neighbours of
 * a block form the next batch, so child traversals of any depth are batched too.
 */
final class PrefetchBatch {
  private static final int BLOCK_SIZE = 1_000;

  private record Hop(Object kind, int blockStart, int blockSize) {}

  private final ListMultimap<Entity, String> ids = ArrayListMultimap.create();
  private final Table<Entity, String, Integer> positions = HashBasedTable.create();
  private final NavigableSet<Integer> splits = new TreeSet<>();

  /** Soft, or a batch that is kept would hold on to all that was ever reached from it. */
  private final Map<Hop, SoftReference<PrefetchBatch>> neighbours = new HashMap<>();

  private final @Nullable IndexedBatch indexed;

  PrefetchBatch() {
    this.indexed = null;
  }

  /** For elements that come from the graph index. */
  PrefetchBatch(IndexedBatch indexed) {
    this.indexed = indexed;
  }

  /** The snapshot that its elements read, if their traversal is running on one just now. */
  @Nullable IndexedWorld index() {
    IndexedWorld world = indexed == null ? null : indexed.world();
    return world != null && world.isRunning() ? world : null;
  }

  /** The rows under the key, if its elements come from a snapshot that may still answer. */
  Prefetcher.@Nullable Fetched held(Prefetcher.Key key) {
    IndexedWorld world = indexed == null ? null : indexed.world();
    return world == null ? null : world.find(key);
  }

  /** The batch to fetch in. */
  PrefetchBatch resolved() {
    return indexed == null ? this : indexed.members();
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
