package io.dorisgraph.internal.search.doris;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableListMultimap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells out letter case in a regular expression, since libraries differ on what (?i) covers. */
final class AnyCase {
  /** By each letter, the others whose lower case it is. */
  private static final ImmutableListMultimap<Integer, Integer> CAPITALS =
      IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
          .filter(letter -> Character.toLowerCase(letter) != letter)
          .boxed()
          .collect(
              ImmutableListMultimap.toImmutableListMultimap(
                  letter -> Character.toLowerCase(letter), letter -> letter));

  private AnyCase() {}

  /** A pattern for each text whose lower case is this one. */
  static String of(String lowerCase) {
    return lowerCase.codePoints().mapToObj(AnyCase::of).collect(joining());
  }

  private static String of(int letter) {
    return CAPITALS.containsKey(letter)
        ? Stream.concat(Stream.of(letter), CAPITALS.get(letter).stream())
            .map(each -> Character.toString(each))
            .collect(joining("|", "(?:", ")"))
        : Character.toString(letter).replaceAll("\\p{Punct}", "\\\\$0");
  }
}
