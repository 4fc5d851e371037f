package io.dorisgraph.internal.language;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import io.dorisgraph.internal.value.Texts;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as gremlin-lang. Unlike with {@code toString()}, two values have the same text only
 * if Gremlin cannot tell them apart. There is none for what is mutable.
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

  /** The text of a plain value or a token. */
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
    } else if (value instanceof Enum<?> token) {
      return Optional.of(token.getDeclaringClass().getSimpleName() + "." + token.name());
    }
    return Optional.empty();
  }
}
