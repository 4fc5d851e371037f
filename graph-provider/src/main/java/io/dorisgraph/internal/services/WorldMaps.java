package io.dorisgraph.internal.services;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.metadata.CommitEntry;
import io.dorisgraph.internal.metadata.CommitReason;
import io.dorisgraph.internal.metadata.HistoryEntry;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.worlds.Merge;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the services on worlds give, as maps that any driver can read. */
final class WorldMaps {
  private WorldMaps() {}

  static Map<String, Object> world(Store store, Caller caller, WorldEntry world) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("name", world.name());
    map.put("kind", world.parent() == null ? "root" : "fork");
    if (world.parent() != null) {
      putIfShown(caller, map, "parent", world.parent());
      map.put("forkedAt", world.forkPoint());
    }
    map.put("keptFrom", Math.max(world.born(), world.keptFrom()));
    if (world.hasMoved(world.movedTo())) {
      map.put("movedTo", world.movedTo());
    }
    map.put("tags", new LinkedHashMap<>(store.worlds().tags(world)));
    return map;
  }

  static Map<String, Object> commit(Caller caller, CommitEntry entry, Map<String, Long> tags) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("commit", entry.commit());
    map.put("time", entry.time().atOffset(ZoneOffset.UTC));
    map.put("action", entry.action().toString());
    putIfShown(caller, map, "from", entry.other());
    if (entry.action() == CommitReason.WRITE || entry.action() == CommitReason.MERGE) {
      map.put("changes", entry.changes());
    }
    putIfAny(map, "user", entry.user());
    map.put(
        "tags", new ArrayList<>(Maps.filterValues(tags, tag -> tag == entry.commit()).keySet()));
    return map;
  }

  static Map<String, Object> merge(WorldEntry fork, Merge.Summary summary) {
    return new LinkedHashMap<>(
        ImmutableMap.of(
            "name", fork.name(),
            "into", requireNonNull(fork.parent()),
            "commit", summary.commit(),
            "added", summary.added(),
            "changed", summary.changed(),
            "removed", summary.removed(),
            "conflicts", summary.conflicts()));
  }

  static Map<String, Object> change(Change change) {
    Map<String, Object> map = new LinkedHashMap<>();
    ElementRow subject = change.subject();
    map.put("change", change.isUpdate() ? "changed" : change.after() == null ? "removed" : "added");
    map.put("kind", change.entity().noun());
    map.put("id", change.id());
    map.put("label", subject.label());
    if (subject instanceof EdgeRow edge) {
      map.put("from", edge.source().id());
      map.put("to", edge.target().id());
    }
    putStates(
        map,
        change.before() == null ? null : change.before().attributes(),
        change.after() == null ? null : change.after().attributes());
    return map;
  }

  static Map<String, Object> event(String id, HistoryEntry event) {
    Map<String, Object> map = new LinkedHashMap<>();
    if (event.commit() > 0) {
      map.put("commit", event.commit());
    }
    map.put("time", event.time().atOffset(ZoneOffset.UTC));
    map.put("event", event.type());
    map.put("kind", event.entity().noun());
    map.put("id", id);
    map.put("label", event.label());
    putIfAny(map, "user", event.user());
    putIfAny(map, "traceId", event.traceId());
    putStates(map, event.before(), event.after());
    return map;
  }

  /** A state that does not exist is null, and one without properties an empty map. */
  @SuppressWarnings("NullAway")
  private static void putStates(
      Map<String, Object> map, @Nullable Attributes before, @Nullable Attributes after) {
    map.put("before", before == null ? null : values(before));
    map.put("after", after == null ? null : values(after));
    map.put(
        "changed",
        new ArrayList<>(
            requireNonNullElse(after, Attributes.NONE)
                .keysChangedFrom(requireNonNullElse(before, Attributes.NONE))));
  }

  /** A multi-property is a list. */
  private static Map<String, @Nullable Object> values(Attributes attributes) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    attributes
        .asMap()
        .forEach((key, properties) -> values.put(key, StoredProperty.asOneValue(properties)));
    return values;
  }

  private static void putIfShown(
      Caller caller, Map<String, Object> map, String key, @Nullable String world) {
    putIfAny(map, key, world != null && caller.is(Role.READER, world) ? world : null);
  }

  private static void putIfAny(Map<String, Object> map, String key, @Nullable String value) {
    if (value != null) {
      map.put(key, value);
    }
  }
}
