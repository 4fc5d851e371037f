package io.dorisgraph.internal.store;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterators;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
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
  private static final Column ID = new Column("instance_id", SqlType.TEXT);

  private LostUpdateCheck() {}

  /** This need not wait its turn: {@link ConflictCheck} finds the updates that come later still. */
  static void verify(Engine engine, WorldCatalog worlds, CommitRequest request) {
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
          GraphDialect dialect = engine.dialect();
          String sql =
              "SELECT instance_id FROM entity_event WHERE commit_no > %s AND event_type IN ('UPDATE', 'DELETE', 'RELATION_REMOVE') AND world_id = %s AND element_kind = %s AND instance_id IN (%s) LIMIT 1"
                  .formatted(
                      request.readAfter(),
                      dialect.textLiteral(world),
                      dialect.textLiteral(entity.name()),
                      ids.stream().map(dialect::textLiteral).collect(joining(", ")));
          for (Row row : engine.query(sql, List.of(ID)).toList()) {
            throw ConflictCheck.conflict(
                "changed the " + entity.noun() + " " + Texts.quote(row.text(ID)));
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
