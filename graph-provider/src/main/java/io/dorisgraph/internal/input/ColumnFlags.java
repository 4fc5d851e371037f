package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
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

  boolean findsEnds(Collection<String> names) {
    return find(Field.SOURCE_ID, names).isPresent() && find(Field.TARGET_ID, names).isPresent();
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
