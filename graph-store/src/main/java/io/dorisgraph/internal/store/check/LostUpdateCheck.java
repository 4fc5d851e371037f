package io.dorisgraph.internal.store.check;

import com.google.common.collect.Iterators;
import io.dorisgraph.internal.layout.table.EventLog;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.value.Texts;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Refuses a transaction that writes an element which another has updated or replaced since it
 * began. It may have read the element before that update, and the version that it changed only
 * afterwards.
 */
final class LostUpdateCheck {
  private static final int IDS_PER_STATEMENT = 2_000;

  private LostUpdateCheck() {}

  /** Runs on the caller's thread, before the queue. {@link ConflictCheck} finds later updates. */
  static void verify(EventLog events, WorldCatalog worlds, CommitRequest request) {
    for (String world : request.changes().keySet()) {
      for (Entity entity : Entity.values()) {
        Iterator<String> newer =
            request.changesTo(world).stream()
                .flatMap(change -> Stream.ofNullable(change.before()))
                .filter(row -> row.entity() == entity && row.commit() > request.readAfter())
                .map(ElementRow::id)
                .iterator();
        for (Iterator<List<String>> parts = Iterators.partition(newer, IDS_PER_STATEMENT);
            parts.hasNext(); ) {
          List<String> ids = parts.next();
          for (String id : events.anyUpdatedAfter(world, entity, ids, request.readAfter())) {
            throw ConflictCheck.conflict("changed the " + entity.noun() + " " + Texts.quote(id));
          }
          if (worlds
              .find(world)
              .filter(entry -> entry.readableFrom() > request.readAfter())
              .isPresent()) {
            // A purge has taken the events that would tell an update from an addition.
            throw ConflictCheck.conflict(
                "written the " + entity.noun() + " " + Texts.quote(ids.get(0)));
          }
        }
      }
    }
  }
}
