package io.dorisgraph.internal.kafka;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.jspecify.annotations.Nullable;

/**
 * The labels of the vertices that ingestion has lately met, so that a batch of edges need not look
 * its ends up. Any other commit to a world makes it forget that world's. Only the sequencer's
 * thread uses it.
 */
final class KnownLabels {
  /** Well below what one BytesRefHash can address. */
  private static final long MAX_BYTES = 1 << 30;

  /** Makes no object for an id, which the collector would have to visit again and again. */
  private static final class OfWorld {
    final BytesRefHash ids = new BytesRefHash();
    final List<@Nullable String> labels = new ArrayList<>();
    long asOfCommit;

    OfWorld(long asOfCommit) {
      this.asOfCommit = asOfCommit;
    }

    @Nullable String get(String id) {
      int number = ids.find(new BytesRef(id));
      return number < 0 ? null : labels.get(number);
    }

    void put(String id, @Nullable String label) {
      int number = ids.add(new BytesRef(id));
      if (number < 0) {
        labels.set(-number - 1, label);
      } else {
        labels.add(label);
      }
    }
  }

  private final Store store;
  private final Map<String, OfWorld> worlds = new HashMap<>();
  private final Interner<String> names = Interners.newWeakInterner();

  KnownLabels(Store store) {
    this.store = store;
  }

  /** Gives the label of each of these vertices that exists, and of others that are known. */
  Function<String, @Nullable String> of(World world, List<String> ids) {
    if (!store.writers().logsEveryWrite()) {
      return store.elements().labels(world, new HashSet<>(ids))::get;
    }
    OfWorld known =
        worlds.compute(
            world.name(),
            (name, old) ->
                old == null || store.hasMoved(name, old.asOfCommit)
                    ? new OfWorld(store.lastCommit())
                    : old);
    Set<String> unread =
        ids.stream().filter(id -> known.get(id) == null).collect(Collectors.toSet());
    store
        .elements()
        .labels(world, unread)
        .forEach((id, label) -> known.put(id, names.intern(label)));
    return known::get;
  }

  /** Takes what a commit has done to a world that was asked for when it was planned. */
  void follow(String world, long commit, List<Change> changes) {
    OfWorld known = worlds.get(world);
    if (known == null) {
      return;
    }
    for (Change change : changes) {
      if (change.entity() == Entity.VERTEX) {
        ElementRow after = change.after();
        known.put(change.id(), after == null ? null : names.intern(after.label()));
      }
    }
    known.asOfCommit = commit;
    if (worlds.values().stream().mapToLong(each -> each.ids.ramBytesUsed()).sum()
        > Math.min(MAX_BYTES, store.resources().memory().ingestionBytes())) {
      worlds.clear();
    }
  }
}
