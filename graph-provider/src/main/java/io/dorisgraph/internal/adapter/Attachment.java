package io.dorisgraph.internal.adapter;

import io.dorisgraph.internal.services.MapService;
import io.dorisgraph.internal.store.Extensions;
import java.util.List;

/** An adapter at work on one graph. */
public interface Attachment extends Extensions, AutoCloseable {
  default List<MapService> services() {
    return List.of();
  }

  /**
   * Begins its work in the background, once all adapters are attached. A passive graph has none.
   */
  default void start() {}

  /** Comes before the graph is closed. */
  @Override
  void close();
}
