package io.dorisgraph.internal.executor.runtime;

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

  /** Up to this length, comparing all pairs is quicker than hashing. */
  private static final int SHORT = 32;

  /** One object of a path, with its labels. */
  public record Stop(@Nullable Object object, Set<String> labels) {}

  private final @Nullable Trail before;
  private final @Nullable String variable;
  private final @Nullable Object object;
  private final boolean isOnPath;
  private final int length;

  private Trail(
      @Nullable Trail before,
      @Nullable String variable,
      @Nullable Object object,
      boolean isOnPath) {
    this.before = before;
    this.variable = variable;
    this.object = object;
    this.isOnPath = isOnPath;
    this.length = before == null ? 0 : before.length + 1;
  }

  /** How many moves and variables it has. */
  public int length() {
    return length;
  }

  public Trail movedTo(@Nullable Object next) {
    return new Trail(this, null, next, true);
  }

  /** With a variable. If it is a label, the path shows it at its last object. */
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
    if (length > SHORT) {
      List<Stop> stops = stops(true);
      return stops.stream().map(Stop::object).distinct().count() == stops.size();
    }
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
        stops.get(stops.size() - 1).labels.add(link.variable);
      }
    }
    return stops;
  }
}
