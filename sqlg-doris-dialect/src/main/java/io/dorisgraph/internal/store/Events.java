package io.dorisgraph.internal.store;

import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.plan.Literal;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of entity_event that a commit writes: one for each element that it touches. */
final class Events {
  private record Event(String world, Change change) {
    String type() {
      boolean edge = change.entity() == Entity.EDGE;
      if (change.before() == null) {
        return edge ? "RELATION_ADD" : "CREATE";
      } else if (change.after() == null) {
        return edge ? "RELATION_REMOVE" : "DELETE";
      }
      return "UPDATE";
    }
  }

  private Events() {}

  static Batch of(List<Deed.Part> parts, long commit, Instant time) {
    return of(
        parts.stream().flatMap(part -> events(part.world(), part.changes())).toList(),
        commit + "-",
        commit,
        time);
  }

  /** Those of one of a commit's volumes, which are numbered. */
  static Batch of(Edits volume, int number, long commit, Instant time) {
    return of(
        events(volume.world().name(), volume.changes()).toList(),
        commit + "-" + number + "-",
        commit,
        time);
  }

  private static Stream<Event> events(String world, List<Change> changes) {
    return changes.stream()
        .flatMap(whole -> whole.steps().stream())
        .map(change -> new Event(world, change));
  }

  private static Batch of(List<Event> events, String idPrefix, long commit, Instant time) {
    Batch.Builder<Integer> batch =
        Batch.of("entity_event", IntStream.range(0, events.size()).boxed().toList())
            .text("event_id", i -> idPrefix + i)
            .text("world_id", i -> events.get(i).world())
            .text("instance_id", i -> events.get(i).change().subject().id())
            .text("object_type_id", i -> events.get(i).change().subject().label())
            .text("element_kind", i -> events.get(i).change().subject().entity().name())
            .text("event_type", i -> events.get(i).type())
            .text("user_id", i -> events.get(i).change().author().user())
            .text("trace_id", i -> events.get(i).change().author().traceId())
            .constant("event_time", Literal.of(time))
            .column("changed_fields", SqlType.TEXT_LIST, i -> events.get(i).change().changedKeys())
            .column(
                "before_state",
                SqlType.DOCUMENT,
                i -> field(events.get(i).change().before(), Field.PLAIN))
            .column(
                "after_state",
                SqlType.DOCUMENT,
                i -> field(events.get(i).change().after(), Field.PLAIN))
            .text("before_exact", i -> field(events.get(i).change().before(), Field.EXACT))
            .text("after_exact", i -> field(events.get(i).change().after(), Field.EXACT))
            .text("before_vectors", i -> field(events.get(i).change().before(), Field.VECTORS))
            .text("after_vectors", i -> field(events.get(i).change().after(), Field.VECTORS))
            .column(
                "before_commit_no",
                SqlType.INTEGER,
                i -> field(events.get(i).change().before(), Field.COMMIT))
            .constant("commit_no", Literal.of(commit));
    for (Field end :
        List.of(Field.SOURCE_ID, Field.SOURCE_LABEL, Field.TARGET_ID, Field.TARGET_LABEL)) {
      batch.text(Entity.EDGE.column(end), i -> events.get(i).change().subject().get(end));
    }
    return batch.build();
  }

  private static @Nullable Object field(@Nullable ElementRow row, Field field) {
    return row == null ? null : row.get(field);
  }
}
