package io.dorisgraph.internal.process.compile;

import static java.util.Objects.requireNonNullElse;

import io.dorisgraph.internal.process.pipeline.Branches;
import io.dorisgraph.internal.process.pipeline.Elements;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.pipeline.SideEffects;
import io.dorisgraph.internal.process.pipeline.Unfolding;
import io.dorisgraph.internal.process.shape.EdgeShape;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.Payload;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.process.shape.VertexShape;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.structure.IdArguments;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;

/** Where traversers come from: {@code V()}, {@code E()}, {@code inject()}, or the JVM. */
final class SourceSteps {
  /** Doris spells out each constant row as a SELECT of its own. */
  static final int MAX_IDS = 2_000;

  private SourceSteps() {}

  /** Starts at the vertices that the run is given, and gives the column that tells them apart. */
  static Expr given(Pipeline pipeline) {
    List<String> inputs = pipeline.context().inputs();
    VertexShape vertex = VertexShape.next(pipeline.columns());
    Column origin = pipeline.columns().next("origin", SqlType.INTEGER);
    pipeline.join(Join.Type.INNER, numbered(origin, vertex.id(), inputs), Literal.TRUE);
    pipeline.setOrder(RowOrder.by(origin));
    pipeline.compilation().setKnownIds(vertex.id(), inputs);
    pipeline.moveTo(vertex);
    pipeline.setMayRepeat(false);
    return origin;
  }

  static void elements(Pipeline pipeline, GraphStep<?, ?> step) {
    if (step.isStartStep() && pipeline.trail().here().part().isCertain()) {
      throw new Unsupported("it starts a traversal of its own");
    }
    pipeline.detach(false);
    pipeline.travelLight();
    boolean first = pipeline.relation().equals(Constants.UNIT);
    ElementShape element =
        step.returnsVertex()
            ? VertexShape.next(pipeline.columns())
            : EdgeShape.next(pipeline.columns());
    Payload payload =
        requireNonNullElse(element.payload(), Payload.next(pipeline.columns(), element.entity()));
    pipeline.join(
        Join.Type.INNER,
        Scan.of(element.entity(), pipeline.context().world(), element.with(payload).fields()),
        Literal.TRUE);
    pipeline.moveTo(element);
    pipeline.setMayRepeat(!first);
    if (element instanceof VertexShape vertex) {
      Elements.setPayload(pipeline, vertex, payload);
    }
    // Null is TinkerPop's way to say "none of the ids", since an empty array means all.
    if (step.getIds() == null || step.getIds().length > 0) {
      restrict(pipeline, element, step.getIds() == null ? List.of() : ids(element, step.getIds()));
    }
  }

  /** The injected objects come before the traversers that arrive. */
  static void inject(Pipeline pipeline, InjectStep<?> step) {
    List<?> objects = Arrays.asList(step.getInjections());
    if (!pipeline.isMainLine()
        || pipeline.memory().isPresent()
        || objects.stream().anyMatch(Attachable.class::isInstance)) {
      throw new Unsupported("it injects elements, or into a child traversal");
    } else if (!pipeline.trail().here().part().isCertain()) {
      Unfolding.constants(pipeline, objects);
      return;
    }
    pipeline.requireWhole();
    SideEffects effects = pipeline.compilation().sideEffects();
    effects.unsettle(effects.counts().elementSet());
    Pipeline injected = new Pipeline(pipeline.compilation());
    Unfolding.constants(injected, objects);
    Branches.unite(pipeline, List.of(injected, pipeline.fork()), RowOrder.NONE);
  }

  private static List<String> ids(ElementShape element, Object[] given) {
    if (given.length > MAX_IDS) {
      throw new Unsupported(
          "one statement takes at most " + MAX_IDS + " ids, so they are looked up in batches");
    }
    try {
      return IdArguments.of(element.entity(), given);
    } catch (IllegalArgumentException e) {
      throw new Unsupported("it is given something that is no id");
    }
  }

  /** The elements come in the order of their ids, and as often as those do. */
  private static void restrict(Pipeline pipeline, ElementShape element, List<String> ids) {
    pipeline.filter(Exprs.inTexts(element.id(), ids));
    pipeline.compilation().setKnownIds(element.id(), ids);
    if (ids.size() > 1) {
      Column position = pipeline.columns().next("position", SqlType.INTEGER);
      Column id = pipeline.columns().next(Field.ID);
      boolean distinct = Set.copyOf(ids).size() == ids.size();
      pipeline.join(
          distinct ? Join.Type.LOOKUP : Join.Type.INNER,
          numbered(position, id, ids),
          Exprs.equal(id, element.id()));
      pipeline.setOrder(pipeline.order().then(RowOrder.by(position)));
      if (!distinct) {
        pipeline.setMayRepeat(true);
      }
    }
  }

  private static Relation numbered(Column number, Column id, List<String> ids) {
    return new Constants(
        List.of(number, id),
        IntStream.range(0, ids.size())
            .mapToObj(i -> List.of(Literal.of(i), Literal.of(ids.get(i))))
            .toList());
  }
}
