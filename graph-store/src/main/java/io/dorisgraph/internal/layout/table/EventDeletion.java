package io.dorisgraph.internal.layout.table;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.layout.BulkWrite;
import io.dorisgraph.internal.layout.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.function.Consumer;

/**
 * Deletes a world's events up to a commit, except the before-images that its pins need. Other
 * programs' events have no commit, and stay.
 */
public record EventDeletion(Tables tables, String world, long upTo, SortedSet<Long> pins) {
  /** Call this while a commit is planned, so that no pin can be added meanwhile. */
  public static EventDeletion of(Tables tables, String world, long upTo, SortedSet<Long> pins) {
    return new EventDeletion(
        tables,
        world,
        upTo,
        tables.writers().keepsPast() ? pins.headSet(upTo) : ImmutableSortedSet.of());
  }

  /** Returns how many went. */
  public long run() {
    return forEachDelete(delete -> tables.engine().execute(delete.sql()));
  }

  /** Passes on the deletes that would remove something, and returns how many events that is. */
  public long forEachDelete(Consumer<BulkWrite.DeleteEvents> action) {
    EventLog log = new EventLog(tables);
    String ours =
        "world_id = %s AND commit_no > 0 AND "
            .formatted(tables.engine().dialect().textLiteral(world));
    long removed = 0;
    // On Doris each DELETE burdens later reads, even one that removes nothing.
    if (log.count(ours + needless().stream().collect(joining(" OR ", "(", ")"))) > 0) {
      for (String condition : needless()) {
        long found = log.count(ours + condition);
        if (found > 0) {
          action.accept(new BulkWrite.DeleteEvents(ours + condition));
        }
        removed += found;
      }
    }
    return removed;
  }

  /** A version is needed from the commit that wrote it until the one that replaced it. */
  private List<String> needless() {
    List<String> conditions = new ArrayList<>();
    conditions.add("commit_no <= " + upTo + " AND before_commit_no IS NULL");
    long from = -1;
    for (long pin : Iterables.concat(pins, List.of(upTo))) {
      conditions.add("commit_no <= " + pin + " AND before_commit_no > " + from);
      from = pin;
    }
    return conditions;
  }
}
