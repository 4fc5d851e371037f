package io.dorisgraph.internal.executor.function;

import io.dorisgraph.internal.executor.runtime.EdgeRef;
import io.dorisgraph.internal.executor.runtime.Elements;
import io.dorisgraph.internal.executor.runtime.Retreat;
import io.dorisgraph.internal.executor.runtime.VertexRef;
import io.dorisgraph.internal.graphindex.Snapshot;
import io.dorisgraph.internal.lowering.scalar.GremlinComparison;
import io.dorisgraph.internal.plan.ValuePredicate;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceEdge;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceVertex;
import org.jspecify.annotations.Nullable;

/** Gremlin's comparisons. The common types are compared here, and all others by TinkerPop. */
public final class Comparisons {
  private static final int NOT_SIMPLE = Integer.MIN_VALUE;

  private final Snapshot snapshot;

  public Comparisons(Snapshot snapshot) {
    this.snapshot = snapshot;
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
    } else if (operand instanceof List<?> members
        && members.stream().allMatch(Comparisons::isSimple)
        && (operator == ValuePredicate.Operator.WITHIN
            || operator == ValuePredicate.Operator.WITHOUT)) {
      Set<Object> all = members.stream().map(Comparisons::canonical).collect(Collectors.toSet());
      boolean wanted = operator == ValuePredicate.Operator.WITHIN;
      return value ->
          value != null && isSimple(value)
              ? all.contains(canonical(value)) == wanted
              : test(operator, value, operand);
    }
    return value -> test(operator, value, operand);
  }

  boolean test(ValuePredicate.Operator operator, @Nullable Object value, @Nullable Object operand) {
    int order = compareSimple(value, operand);
    boolean areVertices = value instanceof VertexRef && operand instanceof VertexRef;
    if (operator == ValuePredicate.Operator.EQ || operator == ValuePredicate.Operator.NEQ) {
      if (order != NOT_SIMPLE || areVertices) {
        return (areVertices ? Objects.equals(value, operand) : order == 0)
            == (operator == ValuePredicate.Operator.EQ);
      }
    } else if (order != NOT_SIMPLE && operator.compareTo(ValuePredicate.Operator.GTE) <= 0) {
      return switch (operator) {
        case LT -> order < 0;
        case LTE -> order <= 0;
        case GT -> order > 0;
        default -> order >= 0;
      };
    } else if ((value instanceof VertexRef || value instanceof EdgeRef)
        && (operand instanceof BulkSet || operand instanceof List)
        && (operator == ValuePredicate.Operator.WITHIN
            || operator == ValuePredicate.Operator.WITHOUT)
        && !holdsCallersElements((Collection<?>) operand)) {
      return ((Collection<?>) operand).contains(value)
          == (operator == ValuePredicate.Operator.WITHIN);
    }
    return ask(GremlinComparison.function(operator, operand), operator, value, operand);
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

  /** What {@code aggregate()} collects never does, and may be too large to look through. */
  private static boolean holdsCallersElements(Collection<?> members) {
    return members instanceof BulkSet<?> counted
        ? counted.getAllContainedElementsClass() != VertexRef.class
            && counted.asBulk().keySet().stream().anyMatch(Element.class::isInstance)
        : members.stream().anyMatch(Element.class::isInstance);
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

  private static boolean isSimple(@Nullable Object value) {
    return value instanceof String || value instanceof Integer || value instanceof Long;
  }

  private static Object canonical(Object simple) {
    return simple instanceof Integer number ? (Object) number.longValue() : simple;
  }
}
