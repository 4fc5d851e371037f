package io.dorisgraph.internal.store.catalog;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.layout.table.CatalogTables;
import io.dorisgraph.internal.metadata.KeySummary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/** The key summary of each world. The {@link Catalog} changes it, under its own lock. */
final class KeyCatalog {

  private final Map<String, KeySummary> stored = new HashMap<>();

  /** Also has the keys of commits that are being written, or have failed. */
  private final Map<String, KeySummary> announced = new ConcurrentHashMap<>();

  KeySummary of(String world) {
    return announced.getOrDefault(world, KeySummary.EMPTY);
  }

  void announce(String world, Set<KeySummary.Use> uses) {
    announced.put(world, of(world).plus(uses));
  }

  Set<KeySummary.Use> notStored(String world, Set<KeySummary.Use> uses) {
    return Sets.difference(uses, stored(world).uses());
  }

  /** Takes rows of the table, and for each world the commit after which they count. */
  void learn(List<CatalogTables.KeyRow> rows, ToLongFunction<String> after) {
    SetMultimap<String, KeySummary.Use> uses = LinkedHashMultimap.create();
    for (CatalogTables.KeyRow row : rows) {
      if (row.commit() > after.applyAsLong(row.world())) {
        uses.put(row.world(), row.use());
      }
    }
    Multimaps.asMap(uses).forEach(this::noteStored);
  }

  void noteStored(String world, Set<KeySummary.Use> uses) {
    stored.put(world, stored(world).plus(uses));
    announce(world, uses);
  }

  void forget(String world) {
    stored.remove(world);
    announced.remove(world);
  }

  private KeySummary stored(String world) {
    return stored.getOrDefault(world, KeySummary.EMPTY);
  }
}
