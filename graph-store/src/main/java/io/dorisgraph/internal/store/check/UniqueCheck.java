package io.dorisgraph.internal.store.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.store.transaction.MatchKey;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Refuses a transaction that would give a vertex the values that another has under a unique key.
 */
final class UniqueCheck implements CommitCheck {
  static final int ROWS_PER_SEARCH = 2_000;

  private final UniqueKey index;
  private final MatchKey matchKey;

  /** The ids of the vertices with each key value that some transaction of the group wants. */
  private SetMultimap<MatchKey.Value, String> holders = HashMultimap.create();

  UniqueCheck(
      ElementReader reader, VertexLookup lookup, UniqueKey index, List<CommitRequest> group) {
    this.index = index;
    this.matchKey = MatchKey.of(index);
    List<ElementRow> wanted =
        group.stream()
            .flatMap(request -> request.changesTo(index.world()).stream())
            .filter(change -> !matchKey.gainedBy(change).isEmpty())
            .map(change -> requireNonNull(change.after()))
            .toList();
    for (List<ElementRow> rows : Lists.partition(wanted, ROWS_PER_SEARCH)) {
      Map<String, List<Object>> values =
          Maps.toMap(
              index.keys(),
              key -> rows.stream().flatMap(row -> MatchKey.values(row, key)).distinct().toList());
      reader.forEach(
          reader.present(index.world()),
          Entity.VERTEX,
          Field.ID,
          lookup.find(index.world(), index.label(), values),
          row -> matchKey.valuesOf(row).forEach(keyValue -> holders.put(keyValue, row.id())));
    }
  }

  @Override
  public void verify(CommitRequest request) {
    for (String clash : clashes(request)) {
      throw violation(clash, "nothing was written");
    }
  }

  /** Describes each pair of vertices that would be alike. */
  List<String> clashes(CommitRequest request) {
    SetMultimap<MatchKey.Value, String> then = after(request);
    List<String> clashes = new ArrayList<>();
    for (Change change : request.changesTo(index.world())) {
      for (MatchKey.Value keyValue : matchKey.gainedBy(change)) {
        then.get(keyValue).stream()
            .filter(rival -> !rival.equals(change.id()))
            .findFirst()
            .ifPresent(rival -> clashes.add(clash(index, change.subject(), rival)));
      }
    }
    return clashes;
  }

  @Override
  public void admit(CommitRequest request) {
    holders = after(request);
  }

  /** Forgets the key values that a transaction takes from their holders. */
  void release(CommitRequest whole) {
    holders
        .entries()
        .removeIf(
            held -> {
              Change change = whole.changeTo(index.world(), Entity.VERTEX, held.getValue());
              return change != null && !matchKey.valuesOf(change.after()).contains(held.getKey());
            });
  }

  /** Only the outcome counts, so two vertices may swap their values. */
  private SetMultimap<MatchKey.Value, String> after(CommitRequest request) {
    SetMultimap<MatchKey.Value, String> then = HashMultimap.create(holders);
    for (Change change : request.changesTo(index.world())) {
      matchKey.valuesOf(change.before()).forEach(keyValue -> then.remove(keyValue, change.id()));
      matchKey.valuesOf(change.after()).forEach(keyValue -> then.put(keyValue, change.id()));
    }
    return then;
  }

  static DorisGraphException violation(String clash, String outcome) {
    return new DorisGraphException(ErrorCode.DUPLICATE_KEY, clash + "; " + outcome);
  }

  static String clash(UniqueKey index, ElementRow row, String rivalId) {
    String values =
        index.keys().stream()
            .map(
                key ->
                    Texts.quote(key)
                        + " = "
                        + Texts.quote(
                            MatchKey.values(row, key).map(String::valueOf).collect(joining(", "))))
            .collect(joining(" and "));
    return "the vertices %s and %s share %s, against the unique index %s"
        .formatted(Texts.quote(rivalId), Texts.quote(row.id()), values, Texts.quote(index.name()));
  }
}
