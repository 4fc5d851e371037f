package io.dorisgraph.internal.input;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The indexes of the columns that give an edge's ends. */
record EndColumns(int from, int to) {
  /** Where both have one name, as in Person.id|Person.id, an edge leaves the first. */
  static Optional<EndColumns> find(String from, String to, List<String> names) {
    int source = indexOf(from, names, -1).orElse(-1);
    int target = indexOf(to, names, source).orElse(-1);
    return source < 0 || target < 0
        ? Optional.empty()
        : Optional.of(new EndColumns(source, target));
  }

  boolean mirrors(EndColumns other) {
    return from == other.to && to == other.from;
  }

  String asFlags(List<String> names) {
    return "--from " + names.get(from) + " --to " + names.get(to);
  }

  /** An exact match wins. */
  private static OptionalInt indexOf(String name, List<String> names, int taken) {
    return IntStream.concat(
            IntStream.range(0, names.size()).filter(i -> names.get(i).equals(name)),
            IntStream.range(0, names.size()).filter(i -> names.get(i).equalsIgnoreCase(name)))
        .filter(i -> i != taken)
        .findFirst();
  }
}
