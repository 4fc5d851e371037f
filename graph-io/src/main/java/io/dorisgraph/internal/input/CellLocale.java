package io.dorisgraph.internal.input;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * What settles a cell such as 1,234 or 03/04/2024.
 *
 * @param stated by the user or the format
 * @param shown by the cells of the file that can mean only one thing
 */
public record CellLocale(Set<Convention> stated, Supplier<Set<Convention>> shown) {
  /** That of programs. */
  public static final CellLocale STANDARD =
      new CellLocale(Set.of(), () -> Set.of(Convention.DECIMAL_POINT));

  boolean states(Convention convention) {
    return stated.contains(convention);
  }

  /** Which of two rivals holds: the one that is stated, or else the only one that is shown. */
  Optional<Convention> choose(Convention one, Convention other) {
    Set<Convention> known = states(one) || states(other) ? stated : shown.get();
    return known.contains(one) == known.contains(other)
        ? Optional.empty()
        : Optional.of(known.contains(one) ? one : other);
  }
}
