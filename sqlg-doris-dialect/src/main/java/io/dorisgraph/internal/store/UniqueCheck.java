package io.dorisgraph.internal.store;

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
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Refuses a transaction that would give a vertex the values that another has under a unique key.
 */
final class UniqueCheck implements Check {
  static final int ROWS_PER_SEARCH = 2_000;

  private final UniqueKey index;
  private final Likeness likeness;

  /** The ids of the vertices with each mark that some transaction of the group wants. */
  private SetMultimap<Likeness.Mark, String> holders = HashMultimap.create();

  UniqueCheck(
      ElementReader reader, IndexRules.Finder finder, UniqueKey index, List<Proposal> group) {
    this.index = index;
    this.likeness = Likeness.of(index);
    List<ElementRow> wanted =
        group.stream()
            .flatMap(proposal -> proposal.changesTo(index.world()).stream())
            .filter(change -> !likeness.gainedBy(change).isEmpty())
            .map(change -> requireNonNull(change.after()))
            .toList();
    for (List<ElementRow> rows : Lists.partition(wanted, ROWS_PER_SEARCH)) {
      Map<String, List<Object>> values =
          Maps.toMap(
              index.keys(),
              key -> rows.stream().flatMap(row -> Likeness.values(row, key)).distinct().toList());
      reader.forEach(
          reader.present(index.world()),
          Entity.VERTEX,
          Field.ID,
          finder.find(index.world(), index.label(), values),
          row -> likeness.marks(row).forEach(mark -> holders.put(mark, row.id())));
    }
  }

  @Override
  public void verify(Proposal proposal) {
    for (String clash : clashes(proposal)) {
      throw violation(clash, "nothing was written");
    }
  }

  /** Describes each pair of vertices that would be alike. */
  List<String> clashes(Proposal proposal) {
    SetMultimap<Likeness.Mark, String> then = after(proposal);
    List<String> clashes = new ArrayList<>();
    for (Change change : proposal.changesTo(index.world())) {
      for (Likeness.Mark mark : likeness.gainedBy(change)) {
        then.get(mark).stream()
            .filter(rival -> !rival.equals(change.id()))
            .findFirst()
            .ifPresent(rival -> clashes.add(clash(index, change.subject(), rival)));
      }
    }
    return clashes;
  }

  @Override
  public void admit(Proposal proposal) {
    holders = after(proposal);
  }

  /** Forgets the marks that a transaction takes from their holders. */
  void release(Proposal whole) {
    holders
        .entries()
        .removeIf(
            held -> {
              Change change = whole.changeTo(index.world(), Entity.VERTEX, held.getValue());
              return change != null && !likeness.marks(change.after()).contains(held.getKey());
            });
  }

  /** Only the outcome counts, so two vertices may swap their values. */
  private SetMultimap<Likeness.Mark, String> after(Proposal proposal) {
    SetMultimap<Likeness.Mark, String> then = HashMultimap.create(holders);
    for (Change change : proposal.changesTo(index.world())) {
      likeness.marks(change.before()).forEach(mark -> then.remove(mark, change.id()));
      likeness.marks(change.after()).forEach(mark -> then.put(mark, change.id()));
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
                            Likeness.values(row, key).map(String::valueOf).collect(joining(", "))))
            .collect(joining(" and "));
    return "the vertices %s and %s share %s, against the unique index %s"
        .formatted(Texts.quote(rivalId), Texts.quote(row.id()), values, Texts.quote(index.name()));
  }
}
