package io.dorisgraph.internal.language;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import io.dorisgraph.internal.value.Texts;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as gremlin-lang. Unlike with {@code toString()}, two values have the same text only
 * if Gremlin cannot tell them apart. There is none for what is mutable, or is not TinkerPop's own.
 */
public final class GremlinText {
  private static final Escaper QUOTING =
      Escapers.builder()
          .addEscape('\\', "\\\\")
          .addEscape('\'', "\\'")
          .addEscape('\n', "\\n")
          .addEscape('\r', "\\r")
          .build();

  private GremlinText() {}

  public static String quote(String text) {
    return "'" + QUOTING.escape(text) + "'";
  }

  /** The text of a plain value, a token, a predicate or a child traversal. */
  public static Optional<String> of(@Nullable Object value) {
    if (value == null || value instanceof Boolean || value instanceof Integer) {
      return Optional.of(String.valueOf(value));
    } else if (value instanceof String text) {
      return Optional.of(text).filter(Texts::isWellFormed).map(GremlinText::quote);
    } else if (value instanceof Long) {
      return Optional.of(value + "L");
    } else if (value instanceof Double number) {
      return Optional.of(number + (Double.isFinite(number) ? "d" : ""));
    } else if (value instanceof Float number && Float.isFinite(number)) {
      return Optional.of(number + "f");
    } else if (value instanceof UUID) {
      return Optional.of("UUID('" + value + "')");
    } else if (value instanceof OffsetDateTime time) {
      return Optional.of("datetime('" + DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time) + "')");
    } else if (value instanceof Enum<?> token && isTinkerPops(token)) {
      return Optional.of(token.getDeclaringClass().getSimpleName() + "." + token.name());
    } else if (value instanceof Bytecode child) {
      return steps(child).map(text -> "__" + text);
    }
    return value instanceof P<?> predicate && isTinkerPops(predicate)
        ? predicate(predicate)
        : Optional.empty();
  }

  /** The steps, each with a dot before it. */
  public static Optional<String> steps(Bytecode bytecode) {
    return join(
        bytecode.getStepInstructions(),
        step -> call("." + step.getOperator(), Arrays.asList(step.getArguments())),
        "");
  }

  public static Optional<String> call(String name, Collection<?> arguments) {
    return join(arguments, GremlinText::of, ", ").map(all -> name + "(" + all + ")");
  }

  private static Optional<String> predicate(P<?> predicate) {
    if (predicate instanceof ConnectiveP<?> connective) {
      String word = connective instanceof AndP ? ".and" : ".or";
      List<? extends P<?>> terms = connective.getPredicates();
      return of(terms.get(0))
          .flatMap(
              first ->
                  join(terms.subList(1, terms.size()), term -> call(word, List.of(term)), "")
                      .map(first::concat));
    } else if (predicate instanceof NotP) {
      return call("P.not", List.of(predicate.negate()));
    }
    Object test = predicate.getBiPredicate();
    if (test instanceof Contains && predicate.getValue() instanceof Collection<?> options) {
      return join(options, GremlinText::of, ", ")
          .map(all -> predicate.getPredicateName() + "([" + all + "])");
    }
    return test instanceof Compare || test instanceof Text || test instanceof Text.RegexPredicate
        ? call(predicate.getPredicateName(), Collections.singletonList(predicate.getValue()))
        : Optional.empty();
  }

  private static <V> Optional<String> join(
      Collection<V> items, Function<V, Optional<String>> writer, String separator) {
    StringJoiner all = new StringJoiner(separator);
    for (V item : items) {
      Optional<String> text = writer.apply(item);
      if (text.isEmpty()) {
        return text;
      }
      all.add(text.get());
    }
    return Optional.of(all.toString());
  }

  private static boolean isTinkerPops(Object value) {
    return value.getClass().getName().startsWith("org.apache.tinkerpop.");
  }
}
