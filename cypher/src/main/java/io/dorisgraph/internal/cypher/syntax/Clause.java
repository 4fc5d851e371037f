package io.dorisgraph.internal.cypher.syntax;

import io.dorisgraph.internal.cypher.value.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A clause. REMOVE is a {@link Set}. */
public sealed interface Clause {
  Position at();

  /** MATCH or OPTIONAL MATCH. */
  record Match(List<PatternPart> parts, @Nullable Expr where, boolean isOptional, Position at)
      implements Clause {}

  /** UNWIND. */
  record Unwind(Expr list, Expr.Variable variable, Position at) implements Clause {}

  /** WITH or RETURN. */
  record Projection(
      boolean isReturn,
      boolean isDistinct,
      boolean hasStar,
      List<Item> items,
      List<SortKey> order,
      @Nullable Expr skip,
      @Nullable Expr limit,
      @Nullable Expr where,
      Position at)
      implements Clause {}

  /** A column. Without AS, its name is the expression's text. */
  record Item(Expr value, String name, boolean isNamed) {}

  /** One key of ORDER BY. */
  record SortKey(Expr value, boolean isDescending) {}

  /** CREATE. */
  record Create(List<PatternPart> parts, Position at) implements Clause {}

  /** MERGE. */
  record Merge(PatternPart part, List<Change> onCreate, List<Change> onMatch, Position at)
      implements Clause {}

  /** SET or REMOVE. */
  record Set(List<Change> changes, Position at) implements Clause {}

  /** One item of those. Its operand is a map of properties, or a list of labels. */
  record Change(Action action, Expr target, Expr operand) {}

  /** What a change does. A property that is set to null is removed. */
  enum Action {
    ADD_PROPERTIES,
    REPLACE_PROPERTIES,
    ADD_LABELS,
    REMOVE_LABELS
  }

  /** DELETE or DETACH DELETE. */
  record Delete(List<Expr> targets, boolean detaches, Position at) implements Clause {}

  /** FOREACH. */
  record Foreach(Expr.Variable variable, Expr list, List<Clause> body, Position at)
      implements Clause {}

  /**
   * CALL of a procedure.
   *
   * @param arguments null if it has no brackets, and so takes the query's parameters
   * @param yields null without YIELD, and empty for {@code YIELD *}
   */
  record Call(
      String name,
      @Nullable List<Expr> arguments,
      @Nullable List<Yield> yields,
      @Nullable Expr where,
      boolean isOptional,
      Position at)
      implements Clause {}

  /** A field of a procedure's results, and its variable. */
  record Yield(String field, Expr.Variable variable) {}

  /**
   * CALL of a subquery.
   *
   * @param imports null if it has no brackets, so that its first WITH says what it imports
   */
  record Subquery(
      Query query,
      @Nullable List<Expr.Variable> imports,
      boolean importsAll,
      boolean isOptional,
      Position at)
      implements Clause {}

  /** FINISH. */
  record Finish(Position at) implements Clause {}
}
