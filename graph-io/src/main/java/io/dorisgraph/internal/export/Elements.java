package io.dorisgraph.internal.export;

import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.read.ElementCursor;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOConsumer;

/** Streams a world's elements in a fixed order, and counts them. */
final class Elements {
  private final Store store;
  private final World world;
  private final LongConsumer progress;
  private long vertices;
  private long edges;

  Elements(Store store, World world, LongConsumer progress) {
    this.store = store;
    this.world = world;
    this.progress = progress;
  }

  /** An end that another program's edge has, and no row, is among the vertices. */
  void forEach(Entity entity, IOConsumer<ElementRow> action) {
    Consumer<ElementRow> counting = action.asConsumer().andThen(this::count);
    try (ElementCursor cursor = sorted(entity, Field.ID)) {
      cursor.rows().forEachRemaining(counting);
    }
    if (entity == Entity.VERTEX) {
      store.elements().forEachMissingEnd(world, counting::accept);
    }
  }

  /** The caller counts these. */
  ElementCursor sorted(Entity entity, Field... order) {
    return store.elements().sorted(world, entity, List.of(order));
  }

  void count(ElementRow written) {
    vertices += written.entity() == Entity.VERTEX ? 1 : 0;
    edges += written.entity() == Entity.EDGE ? 1 : 0;
    progress.accept(vertices + edges);
  }

  long vertices() {
    return vertices;
  }

  long edges() {
    return edges;
  }
}
