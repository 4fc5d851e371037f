package io.dorisgraph.internal.cypher.syntax;

import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.plan.Direction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chain of nodes and relationships, and the variable of its path if it has one. */
public record PatternPart(
    Expr.@Nullable Variable path,
    Selector selector,
    List<Element> nodes,
    List<Link> links,
    Position at) {
  /** Which of the paths between two nodes are wanted. */
  public enum Selector {
    ALL,
    SHORTEST,
    ALL_SHORTEST
  }

  /** What stands within the brackets of a node or of a relationship. */
  public record Element(
      Expr.@Nullable Variable variable,
      @Nullable LabelTest labels,
      @Nullable Expr properties,
      @Nullable Expr where,
      Position at) {}

  /**
   * A relationship, from the node before it.
   *
   * @param length null for exactly one, whose variable is then no list
   */
  public record Link(Element element, Direction direction, @Nullable Length length) {}

  /** The least and the most relationships of a link. */
  public record Length(int min, int max) {
    public static final int UNBOUNDED = Integer.MAX_VALUE;
  }
}
