package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Matches the names that a user has given to those in the files, and notices any that is unused.
 */
final class ColumnFlags {
  private static final int MAX_REMEMBERED = 10_000;
  private static final ImmutableMap<Field, String> FLAGS =
      ImmutableMap.of(
          Field.ID,
          "--id",
          Field.LABEL,
          "--label",
          Field.SOURCE_ID,
          "--from",
          Field.TARGET_ID,
          "--to");

  private final ReadOptions options;
  private final Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> keys = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

  ColumnFlags(ReadOptions options) {
    this.options = options;
  }

  /** Which of the names is that of the field's column. An exact match wins. */
  Optional<String> find(Field field, Collection<String> names) {
    List<String> wanted = options.columns().get(field);
    return wanted.stream()
        .filter(names::contains)
        .findFirst()
        .or(
            () ->
                wanted.stream()
                    .flatMap(name -> names.stream().filter(name::equalsIgnoreCase))
                    .findFirst());
  }

  /** Whether --from names one of the columns, and --to another. */
  boolean findsEnds(List<String> names) {
    return !fitting(allPairs(), names).isEmpty();
  }

  /**
   * The columns that a --from and its --to name. Throws {@link BadRow} if that is not clear.
   *
   * @param isOrdered whether the order of the columns means anything, to settle a pair that is
   *     given both ways
   */
  Optional<EndColumns> ends(List<String> names, boolean isOrdered) {
    List<EndColumns> fitting = fitting(pairs(), names);
    if (fitting.isEmpty() && findsEnds(names)) {
      throw new BadRow(
          "each --from goes with the --to in the same place, and no such pair fits this file. Add "
              + fitting(allPairs(), names).get(0).asFlags(names));
    } else if (isOrdered && fitting.size() == 2 && fitting.get(0).mirrors(fitting.get(1))) {
      return fitting.stream().filter(ends -> ends.from() < ends.to()).findFirst();
    } else if (fitting.size() > 1) {
      throw new BadRow(
          "the ends of its edges are ambiguous, as both %s and %s fit. Load this file with one pair"
              .formatted(fitting.get(0).asFlags(names), fitting.get(1).asFlags(names)));
    }
    return fitting.stream().findFirst();
  }

  /** All of the names that --label gives, in its order. */
  List<String> labels(Collection<String> names) {
    return options.columns().get(Field.LABEL).stream()
        .flatMap(wanted -> names.stream().filter(wanted::equalsIgnoreCase))
        .distinct()
        .toList();
  }

  Optional<CellType> type(String name) {
    return get(options.types(), name);
  }

  /** What goes in front of the ids in a column of a file with this label. */
  String idPrefix(String name, String label) {
    return get(options.idSpaces(), name)
        .map(space -> (space.equals(ReadOptions.FILE) ? label : space) + ":")
        .orElse("");
  }

  /** Notes names that only --label can use. */
  void seeKeys(Collection<String> names) {
    keys.addAll(names);
  }

  /** Notes the names that a file has. */
  void see(Collection<String> names) {
    names.stream()
        .filter(
            name ->
                seen.size() < MAX_REMEMBERED
                    || given().anyMatch(flag -> flag.getValue().equalsIgnoreCase(name)))
        .forEach(seen::add);
  }

  /** A mistyped --to would otherwise make vertices of a file of edges. */
  void checkAllSeen() {
    given()
        .filter(flag -> !seen.contains(flag.getValue()))
        .filter(flag -> !flag.getKey().equals("--label") || !keys.contains(flag.getValue()))
        .findFirst()
        .ifPresent(
            flag -> {
              throw new DorisGraphException(
                  ErrorCode.INVALID_ARGUMENT,
                  "no file has the column %s, which %s names%s; nothing was loaded"
                      .formatted(
                          Texts.quote(flag.getValue()),
                          flag.getKey(),
                          seen.isEmpty()
                              ? ". GraphML takes only --label, with the name of one of its keys, and GraphSON no such flag"
                              : ". The nearest are "
                                  + Texts.quote(Texts.nearest(flag.getValue(), seen))));
            });
  }

  /** Flags that are not as many of one kind as of the other cannot be paired by their order. */
  private List<List<String>> pairs() {
    List<String> sources = options.columns().get(Field.SOURCE_ID);
    List<String> targets = options.columns().get(Field.TARGET_ID);
    return sources.size() == targets.size()
        ? Streams.zip(sources.stream(), targets.stream(), (from, to) -> List.of(from, to)).toList()
        : allPairs();
  }

  private List<List<String>> allPairs() {
    return Lists.cartesianProduct(
        options.columns().get(Field.SOURCE_ID), options.columns().get(Field.TARGET_ID));
  }

  private static List<EndColumns> fitting(List<List<String>> pairs, List<String> names) {
    return pairs.stream()
        .flatMap(pair -> EndColumns.find(pair.get(0), pair.get(1), names).stream())
        .distinct()
        .toList();
  }

  private static <V> Optional<V> get(Map<String, V> byColumn, String name) {
    return byColumn.entrySet().stream()
        .filter(given -> given.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private Stream<Map.Entry<String, String>> given() {
    return Streams.concat(
        options.idSpaces().keySet().stream().map(name -> Map.entry("--id-space", name)),
        options.columns().entries().stream()
            .map(flag -> Map.entry(requireNonNull(FLAGS.get(flag.getKey())), flag.getValue())),
        options.types().keySet().stream().map(name -> Map.entry("--type", name)));
  }
}
