package io.dorisgraph.internal.cypher.graph;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A result of a graph plan: its values by their names, and how many equal rows it stands for. */
public record PlanRow(Function<String, @Nullable Object> values, long bulk) {
  /** How a plan gives its results. */
  public enum Form {
    /** As one number, of rows without values. */
    COUNT,
    /** As the variables of its rows. */
    VARIABLES,
    /** As maps. */
    MAPS,
    /** As entries, each of a map and its number of rows. */
    COUNTED_MAPS
  }

  public static PlanRow counted(long count) {
    return new PlanRow(name -> null, count);
  }
}
