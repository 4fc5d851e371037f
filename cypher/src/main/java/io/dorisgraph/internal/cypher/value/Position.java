package io.dorisgraph.internal.cypher.value;

import org.jspecify.annotations.Nullable;

/**
 * A place in a query's text. All places count as equal, so that equal expressions do wherever they
 * stand.
 */
public record Position(int line, int column) {
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Position;
  }

  @Override
  public int hashCode() {
    return 0;
  }

  @Override
  public String toString() {
    return "line " + line + ", column " + column;
  }
}
