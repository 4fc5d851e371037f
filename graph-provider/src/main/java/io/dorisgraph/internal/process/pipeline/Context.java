package io.dorisgraph.internal.process.pipeline;

import io.dorisgraph.internal.process.route.Shortcut;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.KeySummary;
import io.dorisgraph.internal.store.Traits;
import java.util.List;
import java.util.Optional;

/**
 * What a run of steps is compiled against.
 *
 * @param whole whether the run starts the traversal. If not, it sees only some of the traversers at
 *     a time, and not their earlier paths.
 * @param inputs the ids of the vertices that a run which begins with a hop is given
 * @param history what later steps may ask about a traverser's past
 * @param depth how many loops to spell out of a {@code repeat()} whose end is not known
 */
public record Context(
    World world,
    KeySummary keys,
    Traits traits,
    boolean whole,
    List<String> inputs,
    History history,
    int depth,
    List<Shortcut> views) {

  /** How much of its path a traverser must keep. */
  public enum History {
    NONE,
    LABELS,
    PATH
  }

  /** Whether no step before or after the run is left to the JVM. */
  public boolean isEverything() {
    return whole && history == History.NONE;
  }

  public Context barringViews(String reason) {
    return new Context(
        world,
        keys,
        traits,
        whole,
        inputs,
        history,
        depth,
        views.stream()
            .map(
                each ->
                    new Shortcut(
                        each.view(), each.route(), each.obstacle().or(() -> Optional.of(reason))))
            .toList());
  }
}
