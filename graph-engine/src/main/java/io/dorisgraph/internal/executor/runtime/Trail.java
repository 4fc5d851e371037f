package io.dorisgraph.internal.executor.runtime;

import com.google.common.collect.Iterables;
import io.dorisgraph.internal.graphindex.Cell;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row's past, latest first: its variables and, if the plan keeps paths, each object that it has
 * been at. Rows that come from the same one share its trail, so comparing references is enough.
 */
public final class Trail {
  public static final Trail EMPTY = new Trail(null, null, null, false);

  /** One object of a path, with its labels. */
  public record Stop(@Nullable Object object, Set<String> labels) {}

  private final @Nullable Trail before;
  private final @Nullable String variable;
  private final @Nullable Object object;
  private final boolean isOnPath;

  private Trail(
      @Nullable Trail before,
      @Nullable String variable,
      @Nullable Object object,
      boolean isOnPath) {
    this.before = before;
    this.variable = variable;
    this.object = object;
    this.isOnPath = isOnPath;
  }

  public Trail movedTo(@Nullable Object next) {
    return new Trail(this, null, next, true);
  }

  /** Takes whether the path shows the variable, as a label of its last object. */
  public Trail with(String name, @Nullable Object value, boolean isLabel) {
    return new Trail(this, name, value, isLabel);
  }

  /** The variable's latest value, or {@link Cell#MISSING}. */
  public @Nullable Object get(String name) {
    for (Trail at = this; at != null; at = at.before) {
      if (name.equals(at.variable)) {
        return at.object;
      }
    }
    return Cell.MISSING;
  }

  /** Whether no object stands on the path twice. */
  public boolean isSimple() {
    for (Trail one = this; one.before != null; one = one.before) {
      for (Trail other = one.before;
          one.variable == null && other.before != null;
          other = other.before) {
        if (other.variable == null && Objects.equals(one.object, other.object)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Oldest first. Where paths are not kept, each label stands on a stop of its own. */
  public List<Stop> stops(boolean hasMoves) {
    Deque<Trail> links = new ArrayDeque<>();
    for (Trail at = this; at != null; at = at.before) {
      if (at.isOnPath) {
        links.addFirst(at);
      }
    }
    List<Stop> stops = new ArrayList<>();
    for (Trail link : links) {
      if (link.variable == null || !hasMoves) {
        stops.add(new Stop(link.object, new LinkedHashSet<>()));
      }
      if (link.variable != null) {
        Iterables.getLast(stops).labels.add(link.variable);
      }
    }
    return stops;
  }
}
