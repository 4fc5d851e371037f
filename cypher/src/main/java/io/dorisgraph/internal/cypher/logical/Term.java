package io.dorisgraph.internal.cypher.logical;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import io.dorisgraph.internal.cypher.function.CypherFunction;
import io.dorisgraph.internal.cypher.function.Functions;
import io.dorisgraph.internal.cypher.syntax.Expr;
import io.dorisgraph.internal.cypher.syntax.LabelTest;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.cypher.value.ValueType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expression whose variables have become slots of the row. */
public sealed interface Term {
  default ValueType type() {
    return ValueType.ANY;
  }

  /** If it is a list, the type of its members. */
  default ValueType memberType() {
    return ValueType.ANY;
  }

  /** Those directly within it, also within a subquery. */
  default List<Term> parts() {
    return List.of();
  }

  /** Itself, and all within it. */
  default List<Term> all() {
    return ImmutableList.copyOf(Traverser.forTree(Term::parts).depthFirstPreOrder(this));
  }

  default Set<Slot> slots() {
    return ImmutableSet.copyOf(Iterables.filter(all(), Slot.class));
  }

  default boolean isRandom() {
    return all().stream()
        .anyMatch(
            each ->
                each instanceof Call call
                    && Functions.find(call.name).filter(CypherFunction::isRandom).isPresent());
  }

  /** The arguments if it is a call of this name, and otherwise none. */
  default List<Term> argumentsOf(String name) {
    return this instanceof Call call && call.name.equals(name) ? call.parts : List.of();
  }

  /** A value. */
  record Constant(@Nullable Object value) implements Term {
    @Override
    public ValueType type() {
      return ValueType.of(value);
    }
  }

  /** A parameter of the query. */
  record Parameter(String name) implements Term {}

  /** A place in the row. Each variable of a query has its own. */
  record Slot(int index, ValueType type, ValueType memberType) implements Term {}

  /** What a dot reads. */
  record Property(Term subject, String key, Position at) implements Term {
    @Override
    public List<Term> parts() {
      return List.of(subject);
    }
  }

  /** A function or an operator. */
  record Call(String name, List<Term> parts, ValueType type, ValueType memberType, Position at)
      implements Term {
    public static Call test(String name, Position at, Term... arguments) {
      return new Call(name, List.of(arguments), ValueType.BOOLEAN, ValueType.ANY, at);
    }

    public static Call of(String name, Position at, List<Term> arguments) {
      return new Call(name, arguments, ValueType.ANY, ValueType.ANY, at);
    }
  }

  /** A map. */
  record MapOf(List<String> keys, List<Term> parts) implements Term {
    @Override
    public ValueType type() {
      return ValueType.MAP;
    }
  }

  /** Tests a node's labels or a relationship's type. */
  record HasLabels(Term subject, LabelTest labels, Position at) implements Term {
    @Override
    public ValueType type() {
      return ValueType.BOOLEAN;
    }

    @Override
    public List<Term> parts() {
      return List.of(subject);
    }
  }

  /** See {@link Expr.Iteration}. */
  record Iteration(
      Expr.Iteration.Form form, Slot member, Term list, Term where, Term value, Position at)
      implements Term {
    @Override
    public ValueType type() {
      return form == Expr.Iteration.Form.LIST ? ValueType.LIST : ValueType.BOOLEAN;
    }

    @Override
    public ValueType memberType() {
      return value.type();
    }

    @Override
    public List<Term> parts() {
      return List.of(list, where, value);
    }
  }

  /** See {@link Expr.Reduce}. */
  record Reduce(Slot total, Term initial, Slot member, Term list, Term step, Position at)
      implements Term {
    @Override
    public List<Term> parts() {
      return List.of(initial, list, step);
    }
  }

  /** See {@link Expr.Let}. */
  record Let(Slot slot, Term value, Term body) implements Term {
    @Override
    public List<Term> parts() {
      return List.of(value, body);
    }
  }

  /** Whether a block has rows, how many, or the list of its one column. */
  record Subquery(ValueType type, Block block) implements Term {
    @Override
    public List<Term> parts() {
      return block.terms();
    }
  }
}
