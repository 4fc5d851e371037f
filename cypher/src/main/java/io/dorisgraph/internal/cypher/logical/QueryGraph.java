package io.dorisgraph.internal.cypher.logical;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.cypher.logical.Term.Slot;
import io.dorisgraph.internal.cypher.syntax.PatternPart;
import io.dorisgraph.internal.cypher.value.Position;
import io.dorisgraph.internal.plan.Direction;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The patterns of one MATCH, or of several in a row, in no order. Labels and properties are among
 * the predicates.
 *
 * @param declared the nodes and relationships that it finds. The other nodes come with its rows.
 * @param origin where OPTIONAL MATCH and MERGE number the rows that they give it
 */
public record QueryGraph(
    List<Slot> nodes,
    List<Relationship> relationships,
    List<Term> predicates,
    Set<Slot> declared,
    Slot origin,
    Position at) {
  /**
   * A relationship, or with a length a list of them from left to right.
   *
   * @param types none for any
   * @param clause the same for those that must differ from each other
   */
  public record Relationship(
      Slot slot,
      Slot left,
      Slot right,
      Direction direction,
      Set<String> types,
      PatternPart.@Nullable Length length,
      PatternPart.Selector selector,
      int clause) {
    public Slot other(Slot end) {
      return end.equals(left) ? right : left;
    }

    public Direction directionFrom(Slot end) {
      return end.equals(left) ? direction : direction.opposite();
    }
  }

  public List<Term> terms() {
    return ImmutableList.<Term>builder().addAll(nodes).addAll(predicates).build();
  }

  /** Whether the term can be computed before anything has been found. */
  public boolean isOutside(Term term) {
    return Collections.disjoint(term.slots(), declared);
  }

  public QueryGraph and(QueryGraph other) {
    return new QueryGraph(
        ImmutableSet.<Slot>builder().addAll(nodes).addAll(other.nodes).build().asList(),
        ImmutableList.copyOf(Iterables.concat(relationships, other.relationships)),
        ImmutableList.copyOf(Iterables.concat(predicates, other.predicates)),
        Sets.union(declared, other.declared).immutableCopy(),
        origin,
        at);
  }

  public QueryGraph where(Term condition) {
    return and(new QueryGraph(List.of(), List.of(), conjuncts(condition), Set.of(), origin, at));
  }

  public static List<Term> conjuncts(Term condition) {
    List<Term> parts = condition.argumentsOf("and");
    return condition.equals(new Term.Constant(true))
        ? List.of()
        : parts.isEmpty()
            ? List.of(condition)
            : parts.stream().flatMap(part -> conjuncts(part).stream()).toList();
  }
}
