package io.dorisgraph.internal.worlds;

import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Event;
import java.util.Set;
import java.util.function.Consumer;

/** Where the events are that have been moved out of the engine. */
public interface EventArchive {
  /**
   * Passes on, in any order, the {@link WorldEntry#hasMoved moved} events of the elements with
   * these ids.
   */
  void read(WorldEntry world, Set<String> ids, Consumer<Event> reader);
}
