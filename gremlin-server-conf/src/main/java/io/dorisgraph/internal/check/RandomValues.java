package io.dorisgraph.internal.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.language.GremlinText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Draws values by a seed, and fills in templates. In a template "@int" stands for the name of that
 * {@link Key}, "$int" for one of its values, and "$id" for a vertex of the {@link SeededGraph}. One
 * with "%int" gives a traversal for each value.
 */
final class RandomValues {
  private static final Pattern GAP = Pattern.compile("([@$%])([a-z]+)");
  private static final ImmutableMap<String, Key> KEYS =
      Maps.uniqueIndex(ImmutableList.copyOf(Key.values()), Key::shortName);

  /** Its sequence is specified, so a seed means the same on every Java. */
  private final Random random;

  RandomValues(long seed, String part) {
    this.random = new Random(new Random(seed).nextLong() ^ part.hashCode());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  <V> V pick(List<V> options) {
    return options.get(below(options.size()));
  }

  <V> List<V> shuffled(List<V> values) {
    List<V> copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }

  List<String> expand(String template) {
    return GAP.matcher(template)
        .results()
        .filter(gap -> gap.group(1).equals("%"))
        .findFirst()
        .map(gap -> pool(gap.group(2)).stream().map(each -> fill(template, each)).toList())
        .orElseGet(() -> List.of(fill(template)));
  }

  String fill(String template) {
    return fill(template, "");
  }

  private String fill(String template, Object each) {
    return GAP.matcher(template)
        .replaceAll(
            gap -> {
              Object value =
                  switch (gap.group(1)) {
                    case "@" -> key(gap.group(2)).stored();
                    case "$" -> pick(pool(gap.group(2)));
                    default -> each;
                  };
              return Matcher.quoteReplacement(GremlinText.of(value).orElseThrow());
            });
  }

  private static List<?> pool(String name) {
    return name.equals("id") ? SeededGraph.IDS : key(name).pool();
  }

  private static Key key(String name) {
    return requireNonNull(KEYS.get(name), name);
  }
}
