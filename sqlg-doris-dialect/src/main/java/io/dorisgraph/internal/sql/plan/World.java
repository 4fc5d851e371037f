package io.dorisgraph.internal.sql.plan;

import io.dorisgraph.internal.row.Change;
import java.util.List;

/**
 * The rows that a read sees: those of a root world, those of each fork on the way to this one, and
 * layers of uncommitted changes. Each hides the rows below it that have the same ids.
 *
 * @param lineage the root first, each as of the commit at which the next was forked
 * @param layers lowest first
 */
public record World(List<WorldAt> lineage, List<Layer> layers) {
  public World {
    lineage = List.copyOf(lineage);
    layers = List.copyOf(layers);
  }

  /** The rows that have this name as their world_id. */
  public static World root(String name) {
    return of(List.of(WorldAt.present(name)));
  }

  public static World of(List<WorldAt> lineage) {
    return new World(lineage, List.of());
  }

  public WorldAt top() {
    return lineage.get(lineage.size() - 1);
  }

  public String name() {
    return top().name();
  }

  /** Whether it has rows that its parent stores for it. */
  public boolean isFork() {
    return lineage.size() > 1;
  }

  /** Whether its committed rows are just those that have its name. */
  public boolean isPlain() {
    return !isFork() && !top().isPast();
  }

  /** The last commit whose rows it inherits, or -1. Its own rows all come from later ones. */
  public long forkPoint() {
    return isFork() ? lineage.get(lineage.size() - 2).commit() : -1;
  }

  public World under(List<Layer> others) {
    return new World(lineage, others);
  }

  /** Rows and tombstones, which replace the rows below that have the same ids. */
  public sealed interface Layer {}

  /** A layer that is small enough to be written into the statement. */
  public record InlineLayer(List<Change> changes) implements Layer {}

  /** A layer that the staged tables hold under the name of a stage. */
  public record StagedLayer(String stage) implements Layer {}
}
