package io.dorisgraph.internal.structure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Texts;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Ids are strings. A number or a UUID that is given as an id becomes its string. */
public final class Ids {
  private Ids() {}

  /** The ids to look for, given ids or elements. Null is the id of nothing. */
  public static List<String> of(Entity entity, Object[] ids) {
    Class<?> element = entity == Entity.VERTEX ? Vertex.class : Edge.class;
    List<String> texts = new ArrayList<>();
    for (Object given : ids) {
      Object id = element.isInstance(given) ? ((Element) given).id() : given;
      if (id != null && !isAllowed(id)) {
        throw new IllegalArgumentException(
            "Expected an id that is convertible to %s but received %s - [%s]"
                .formatted(String.class, id.getClass(), id));
      } else if (id != null && Texts.isWellFormed(id.toString())) {
        texts.add(id.toString());
      }
    }
    return texts;
  }

  public static boolean isAllowed(@Nullable Object id) {
    return id instanceof String || id instanceof Number || id instanceof UUID;
  }

  static String forNewElement(Object id, Supplier<RuntimeException> refusal) {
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
