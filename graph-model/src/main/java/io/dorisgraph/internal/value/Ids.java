package io.dorisgraph.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ids are strings. A number or a UUID that is given as an id becomes its string. */
public final class Ids {
  private Ids() {}

  /** The string of a number or a UUID, and any other value as it is. */
  public static @Nullable Object asText(@Nullable Object value) {
    return value instanceof Number || value instanceof UUID ? value.toString() : value;
  }

  public static boolean isAllowed(@Nullable Object id) {
    return id instanceof String || id instanceof Number || id instanceof UUID;
  }

  public static String forNewElement(Object id, Supplier<RuntimeException> refusal) {
    if (!isAllowed(id)) {
      throw refusal.get();
    }
    return Texts.checkName("id", id.toString());
  }

  /** The id of a vertex's property that has none of its own. */
  public static String ofProperty(String vertexId, String key) {
    return vertexId + "/" + URLEncoder.encode(key, UTF_8);
  }

  public static String generate() {
    return UUID.randomUUID().toString();
  }
}
