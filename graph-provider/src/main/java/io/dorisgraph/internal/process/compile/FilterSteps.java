package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Elements;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.scalar.Predicates;
import io.dorisgraph.internal.process.scalar.PropertyReader;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.PropertyShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ClassFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** The {@code has} family and {@code is}, and {@code and}, {@code or} and {@code not}. */
final class FilterSteps {

  private FilterSteps() {}

  static void has(Pipeline pipeline, HasStep<?> step) {
    Shape input = pipeline.current();
    pipeline.filter(
        Exprs.and(
            step.getHasContainers().stream()
                .map(container -> has(pipeline, input, container))
                .toList()));
  }

  static void is(Pipeline pipeline, P<?> predicate) {
    pipeline.filter(Predicates.test(Scalar.require(pipeline.current()), predicate));
  }

  static void not(Pipeline pipeline, NotStep<?> step) {
    Children.require(pipeline, step.getLocalChildren().get(0), false);
  }

  static void and(Pipeline pipeline, AndStep<?> step) {
    step.getLocalChildren().forEach(child -> Children.require(pipeline, child, true));
  }

  static void or(Pipeline pipeline, OrStep<?> step) {
    pipeline.filter(
        Exprs.or(
            step.getLocalChildren().stream()
                .map(child -> Children.exists(pipeline, child))
                .toList()));
  }

  /** SubgraphStrategy tells the properties of vertices from those of edges with this. */
  static void byClass(Pipeline pipeline, ClassFilterStep<?, ?> step) {
    if (Steps.field(step, "classFilter", Class.class) != VertexProperty.class) {
      throw new Unsupported("it has no SQL form");
    }
    boolean wanted = Steps.field(step, "allowClasses", Boolean.class);
    pipeline.filter(Literal.of(PropertyShape.require(pipeline.current()).isOfVertex() == wanted));
  }

  private static Expr has(Pipeline pipeline, Shape input, HasContainer container) {
    String key = container.getKey();
    P<?> predicate = container.getPredicate();
    if (key == null || predicate == null) {
      throw new Unsupported("it has no key or no predicate");
    }
    List<T> tokens =
        input instanceof PropertyShape ? List.of(T.key, T.value) : List.of(T.id, T.label);
    for (T token : tokens) {
      if (key.equals(token.getAccessor())) {
        return Predicates.test(PropertySteps.token(pipeline, input, token), predicate);
      }
    }
    if (input instanceof PropertyShape) {
      throw new Unsupported("it looks at the id, the label or the meta-properties of a property");
    }
    PropertyReader reader = Elements.reader(pipeline, ElementShape.require(input), key);
    Expr passes = Predicates.test(reader.read(pipeline::store), predicate);
    return Exprs.and(reader.mayBe(wanted(predicate)), passes);
  }

  /** The values that the predicate asks for, or none if it asks for anything else. */
  private static Collection<?> wanted(P<?> predicate) {
    if (predicate.getClass() != P.class) {
      return List.of();
    } else if (predicate.getBiPredicate() == Compare.eq) {
      return Collections.singletonList(predicate.getValue());
    }
    return predicate.getBiPredicate() == Contains.within
            && predicate.getValue() instanceof Collection<?> values
        ? values
        : List.of();
  }
}
