package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.EdgeRef;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Execution;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.lowering.scalar.GremlinComparison;
import io.dorisgraph.internal.plan.ValuePredicate;
import java.util.Collection;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceEdge;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceVertex;
import org.jspecify.annotations.Nullable;

/** Gremlin's comparisons. The common types are compared here, and all others by TinkerPop. */
public final class Comparisons {
  private static final int NOT_SIMPLE = Integer.MIN_VALUE;

  /** A collection is put into a hash set once it has been looked through so often. */
  private static final int USES_BEFORE_HASHING = 3;

  private final Execution execution;
  private final Snapshot snapshot;

  /** The collection that within() or without() has last looked in, its size then, and how often. */
  private @Nullable Collection<?> lastCollection;

  private int lastSize;
  private int uses;
  private @Nullable Set<Object> hashed;

  public Comparisons(Execution execution) {
    this.execution = execution;
    this.snapshot = execution.snapshot();
  }

  /** The total order of {@code order()}. */
  public int order(@Nullable Object one, @Nullable Object other) {
    int simple = compareSimple(one, other);
    if (simple != NOT_SIMPLE) {
      return simple;
    } else if (one instanceof VertexRef && other instanceof VertexRef) {
      return Elements.id(snapshot, one).compareTo(Elements.id(snapshot, other));
    }
    return Order.asc.compare(forTinkerPop(one), forTinkerPop(other));
  }

  /** Breaks a tie as SQL does: by id, and for a map by its members in their order. */
  public int tie(@Nullable Object one, @Nullable Object other) {
    if (!(one instanceof SmallMap first && other instanceof SmallMap second)) {
      return order(one, other);
    }
    Iterator<?> others = second.values().iterator();
    for (Object member : first.values()) {
      int comparison = others.hasNext() ? tie(member, others.next()) : 1;
      if (comparison != 0) {
        return comparison;
      }
    }
    return others.hasNext() ? -1 : 0;
  }

  /** The test against one operand, prepared for many values. */
  Predicate<@Nullable Object> against(ValuePredicate.Operator operator, @Nullable Object operand) {
    if (operator == ValuePredicate.Operator.REGEX
        || operator == ValuePredicate.Operator.NOT_REGEX) {
      PBiPredicate<?, ?> regex = GremlinComparison.function(operator, operand);
      return value -> ask(regex, operator, value, operand);
    }
    return value -> test(operator, value, operand);
  }

  boolean test(ValuePredicate.Operator operator, @Nullable Object value, @Nullable Object operand) {
    int order =
        value instanceof VertexRef one
                && operand instanceof VertexRef other
                && (operator == ValuePredicate.Operator.EQ
                    || operator == ValuePredicate.Operator.NEQ)
            ? Integer.compare(one.number(), other.number())
            : compareSimple(value, operand);
    Boolean passes =
        switch (operator) {
          case EQ -> order == NOT_SIMPLE ? null : order == 0;
          case NEQ -> order == NOT_SIMPLE ? null : order != 0;
          case LT -> order == NOT_SIMPLE ? null : order < 0;
          case LTE -> order == NOT_SIMPLE ? null : order <= 0;
          case GT -> order == NOT_SIMPLE ? null : order > 0;
          case GTE -> order == NOT_SIMPLE ? null : order >= 0;
          case WITHIN, WITHOUT ->
              lookUp(value, operand, operator == ValuePredicate.Operator.WITHIN);
          default -> null;
        };
    return passes == null
        ? ask(GremlinComparison.function(operator, operand), operator, value, operand)
        : passes;
  }

  /** Whether the value is in the collection, or else is not. Null if TinkerPop must say. */
  private @Nullable Boolean lookUp(
      @Nullable Object value, @Nullable Object operand, boolean wanted) {
    if (value == null || !isHashable(value) || !(operand instanceof Collection<?> collection)) {
      return null;
    }
    Collection<?> members =
        collection instanceof BulkSet<?> counted ? counted.asBulk().keySet() : collection;
    if (collection != lastCollection || members.size() != lastSize) {
      lastCollection = collection;
      lastSize = members.size();
      uses = 0;
      hashed = null;
    }
    if (hashed != null) {
      return hashed.contains(canonical(value)) == wanted;
    }
    execution.work(members.size());
    if (!members.stream().allMatch(Comparisons::isHashable)) {
      return null;
    }
    if (++uses == USES_BEFORE_HASHING) {
      hashed = members.stream().map(Comparisons::canonical).collect(Collectors.toSet());
    }
    Object sought = canonical(value);
    return members.stream().anyMatch(member -> canonical(member).equals(sought)) == wanted;
  }

  @SuppressWarnings("unchecked")
  private boolean ask(
      PBiPredicate<?, ?> function,
      ValuePredicate.Operator operator,
      @Nullable Object value,
      @Nullable Object operand) {
    boolean needsCollection =
        operator == ValuePredicate.Operator.WITHIN || operator == ValuePredicate.Operator.WITHOUT;
    if ((operator.isAboutText() && !(value instanceof String && operand instanceof String))
        || (needsCollection && !(operand instanceof Collection))) {
      throw Retreat.unexpectedValue();
    }
    execution.work(operand instanceof Collection<?> members ? members.size() : 1);
    return ((PBiPredicate<@Nullable Object, @Nullable Object>) function)
        .test(forTinkerPop(value), forTinkerPop(operand));
  }

  private @Nullable Object forTinkerPop(@Nullable Object value) {
    return Elements.replaceIn(
        value,
        element -> {
          if (!(element instanceof EdgeRef edge)) {
            return reference(Elements.vertex(element));
          }
          return new ReferenceEdge(
              Elements.id(snapshot, edge),
              edge.table().label(),
              reference(edge.target()),
              reference(edge.source()));
        });
  }

  private ReferenceVertex reference(int vertex) {
    return new ReferenceVertex(snapshot.vertices().id(vertex), snapshot.vertices().label(vertex));
  }

  private static int compareSimple(@Nullable Object one, @Nullable Object other) {
    if (one instanceof String first && other instanceof String second) {
      return first.compareTo(second);
    } else if ((one instanceof Long || one instanceof Integer)
        && (other instanceof Long || other instanceof Integer)) {
      return Long.compare(((Number) one).longValue(), ((Number) other).longValue());
    } else if (one instanceof Double first && other instanceof Double second) {
      // Equal values, NaN and the two zeros have rules of their own.
      return first < second ? -1 : first > second ? 1 : NOT_SIMPLE;
    }
    return NOT_SIMPLE;
  }

  /** Two such values are equal in Gremlin if their {@link #canonical} forms are in Java. */
  private static boolean isHashable(@Nullable Object value) {
    return value instanceof String
        || value instanceof Integer
        || value instanceof Long
        || value instanceof VertexRef
        || value instanceof EdgeRef;
  }

  private static Object canonical(Object simple) {
    return simple instanceof Integer number ? (Object) number.longValue() : simple;
  }
}
