package io.dorisgraph.internal.layout.table;

import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.layout.InsertBatch;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Event;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Literal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of entity_event that a commit writes: one for each element that it touches. */
public final class EventRows {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS").withZone(ZoneOffset.UTC);

  private final List<Event> events = new ArrayList<>();
  private final String idPrefix;
  private final long commit;
  private final Instant time;

  private EventRows(String idPrefix, long commit, Instant time) {
    this.idPrefix = idPrefix;
    this.commit = commit;
    this.time = time;
  }

  public static InsertBatch of(List<Edits> edits, long commit, Instant time) {
    EventRows events = new EventRows(commit + "-", commit, time);
    edits.forEach(each -> events.add(each.world().name(), each.changes()));
    return events.rows();
  }

  /** Those of one of a commit's chunks, which are numbered. */
  public static InsertBatch of(Edits chunk, int number, long commit, Instant time) {
    EventRows events = new EventRows(commit + "-" + number + "-", commit, time);
    events.add(chunk.world().name(), chunk.changes());
    return events.rows();
  }

  /** The rows that bring events of earlier commits back. */
  public static InsertBatch again(List<Event> events) {
    return columns(events)
        .text("event_time", event -> TIME.format(event.time()))
        .column("commit_no", SqlType.INTEGER, Event::commit)
        .build();
  }

  private void add(String world, List<Change> changes) {
    for (Change whole : changes) {
      whole
          .steps()
          .forEach(
              step -> events.add(new Event(idPrefix + events.size(), world, commit, time, step)));
    }
  }

  private InsertBatch rows() {
    return columns(events)
        .constant("event_time", Literal.of(time))
        .constant("commit_no", Literal.of(commit))
        .build();
  }

  private static InsertBatch.Builder<Event> columns(List<Event> events) {
    InsertBatch.Builder<Event> batch =
        InsertBatch.of("entity_event", events)
            .text("event_id", Event::id)
            .text("world_id", Event::world)
            .text("instance_id", event -> event.change().id())
            .text("object_type_id", event -> event.change().subject().label())
            .text("element_kind", event -> event.change().entity().name())
            .text("event_type", Event::type)
            .text("user_id", event -> event.change().author().user())
            .text("trace_id", event -> event.change().author().traceId())
            .column("changed_fields", SqlType.TEXT_LIST, event -> event.change().changedKeys())
            .column("before_state", SqlType.DOCUMENT, before(Field.PLAIN))
            .column("after_state", SqlType.DOCUMENT, after(Field.PLAIN))
            .text("before_exact", before(Field.EXACT))
            .text("after_exact", after(Field.EXACT))
            .text("before_vectors", before(Field.VECTORS))
            .text("after_vectors", after(Field.VECTORS))
            .column("before_commit_no", SqlType.INTEGER, before(Field.COMMIT));
    for (Field end :
        List.of(Field.SOURCE_ID, Field.SOURCE_LABEL, Field.TARGET_ID, Field.TARGET_LABEL)) {
      batch.text(Entity.EDGE.column(end), event -> event.change().subject().get(end));
    }
    return batch;
  }

  private static Function<Event, @Nullable Object> before(Field field) {
    return event -> field(event.change().before(), field);
  }

  private static Function<Event, @Nullable Object> after(Field field) {
    return event -> field(event.change().after(), field);
  }

  private static @Nullable Object field(@Nullable ElementRow row, Field field) {
    return row == null ? null : row.get(field);
  }
}
