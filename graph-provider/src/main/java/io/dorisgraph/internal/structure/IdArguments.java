package io.dorisgraph.internal.structure;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Reads the arguments of {@code V()} and {@code E()}, which may be ids or elements. */
public final class IdArguments {
  private IdArguments() {}

  /** The ids to look for, given ids or elements. Null is the id of nothing. */
  public static List<String> of(Entity entity, Object[] ids) {
    Class<?> element = entity == Entity.VERTEX ? Vertex.class : Edge.class;
    List<String> texts = new ArrayList<>();
    for (Object given : ids) {
      Object id = element.isInstance(given) ? ((Element) given).id() : given;
      if (id != null && !Ids.isAllowed(id)) {
        throw new IllegalArgumentException(
            "Expected an id that is convertible to %s but received %s - [%s]"
                .formatted(String.class, id.getClass(), id));
      } else if (id != null && Texts.isWellFormed(id.toString())) {
        texts.add(id.toString());
      }
    }
    return texts;
  }
}
