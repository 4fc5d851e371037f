package io.dorisgraph.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Results as a text that does not depend on the order of a map's keys, or of a list within a
 * result.
 */
final class Answers {
  private Answers() {}

  /** Unless the results are ordered, it does not depend on their order either. */
  static String text(List<?> results, boolean ordered) {
    Stream<String> texts = results.stream().map(Answers::text);
    return (ordered ? texts : texts.sorted()).toList().toString();
  }

  private static String text(@Nullable Object result) {
    if (result instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> entry.getKey() + "=" + text(entry.getValue()))
          .sorted()
          .collect(joining(", ", "{", "}"));
    }
    return result instanceof List<?> list ? text(list, false) : String.valueOf(result);
  }

  static String digest(List<?> results, boolean ordered) {
    return Hashing.murmur3_32_fixed().hashString(text(results, ordered), UTF_8).toString();
  }
}
