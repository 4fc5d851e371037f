package io.dorisgraph.internal.cypher.syntax;

import io.dorisgraph.internal.cypher.value.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. An operator is a {@link Call} of its sign or its word. */
public sealed interface Expr {
  Position at();

  /** Those directly within it, but for any in a subquery. */
  default List<Expr> parts() {
    return List.of();
  }

  /** A number, a string, a boolean or null. */
  record Literal(@Nullable Object value, Position at) implements Expr {}

  /** {@code $name}. */
  record Parameter(String name, Position at) implements Expr {}

  /** A name. */
  record Variable(String name, Position at) implements Expr {}

  /** {@code subject.key}. */
  record Property(Expr subject, String key, Position at) implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of(subject);
    }
  }

  /** A function, by its name in lower case. */
  record Call(String name, List<Expr> parts, boolean isDistinct, Position at) implements Expr {
    static Call of(String name, Position at, Expr... arguments) {
      return new Call(name, List.of(arguments), false, at);
    }
  }

  /** {@code {key: part}}. */
  record MapOf(List<String> keys, List<Expr> parts, Position at) implements Expr {}

  /** {@code subject:Label}. */
  record HasLabels(Expr subject, LabelTest labels, Position at) implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of(subject);
    }
  }

  /** A list comprehension, or a quantifier such as {@code any(x IN list WHERE …)}. */
  record Iteration(
      Iteration.Form form, Variable variable, Expr list, Expr where, Expr value, Position at)
      implements Expr {
    /** What is made of the members. */
    public enum Form {
      LIST,
      ALL,
      ANY,
      NONE,
      SINGLE
    }

    @Override
    public List<Expr> parts() {
      return List.of(list, where, value);
    }
  }

  /** {@code reduce(total = initial, variable IN list | step)}. */
  record Reduce(Variable total, Expr initial, Variable variable, Expr list, Expr step, Position at)
      implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of(initial, list, step);
    }
  }

  /** Computes a value once for all its uses, as CASE does. */
  record Let(Variable variable, Expr value, Expr body, Position at) implements Expr {
    @Override
    public List<Expr> parts() {
      return List.of(value, body);
    }
  }

  /** A query within an expression. A pattern comprehension is one that collects. */
  record Subquery(Subquery.Form form, Query query, Position at) implements Expr {
    /** What is made of its rows. */
    public enum Form {
      EXISTS,
      COUNT,
      COLLECT,
      /** A pattern that stands as a condition. It may bring no new variable. */
      PATTERN
    }
  }
}
