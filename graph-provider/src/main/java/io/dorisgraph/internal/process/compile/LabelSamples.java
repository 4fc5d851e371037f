package io.dorisgraph.internal.process.compile;

import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Reductions;
import io.dorisgraph.internal.process.pipeline.RowOrder;
import io.dorisgraph.internal.process.pipeline.Thinning;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.util.EmptyTraversal;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/**
 * A {@code project()} that asks for one element of each of many labels, as tools do to learn a
 * schema. Child by child, each label would cost a scan and some joins; here one scan serves all.
 *
 * <pre>
 * project('a', 'b', ...).by(V().hasLabel('x').limit(1)).by(V().hasLabel('y').limit(1))...
 *   ->  V().hasLabel('x', 'y', ...).dedup().by(label), folded into a map under the keys
 * </pre>
 *
 * @param keys those of the map
 * @param samples what is asked for under each key
 */
record LabelSamples(List<String> keys, List<Sample> samples) {
  /** Fewer are better off as columns, which later steps read without a join. */
  private static final int MIN_KEYS = 8;

  /**
   * {@code V().hasLabel(x)} or {@code E().hasLabel(x)}, or with a direction, {@code V().toE(x)}.
   */
  record Sample(GraphStep<?, ?> source, @Nullable Direction direction, String label) {
    boolean looksWhere(Sample other) {
      return source.returnsVertex() == other.source.returnsVertex() && direction == other.direction;
    }
  }

  static Optional<LabelSamples> of(ProjectStep<?, ?> step) {
    List<String> keys = step.getProjectKeys();
    if (keys.size() < MIN_KEYS || keys.size() > SourceSteps.MAX_IDS) {
      return Optional.empty();
    }
    List<Sample> samples = new ArrayList<>();
    for (String key : keys) {
      Sample sample = sample(Children.at(step.getLocalChildren(), samples.size()));
      if (sample == null
          || !Texts.isWellFormed(key)
          || !Texts.isWellFormed(sample.label())
          || (!samples.isEmpty() && !sample.looksWhere(samples.get(0)))) {
        return Optional.empty();
      }
      samples.add(sample);
    }
    return Optional.of(new LabelSamples(keys, samples));
  }

  /** Takes a child of the step, and leaves the map as its one result. */
  void compile(Pipeline child) {
    ElementShape element = candidates(child);
    child.setOrder(RowOrder.looselyBy(element.key()));
    Thinning.distinct(child, List.of(Scalar.ofString(element.label(), true)), this);

    Column position = child.columns().next("position", SqlType.INTEGER);
    Column key = child.columns().next("key", SqlType.TEXT);
    Column label = child.columns().next("wanted", SqlType.TEXT);
    child.join(
        Join.Type.INNER,
        new Constants(
            List.of(position, key, label),
            IntStream.range(0, keys.size())
                .mapToObj(
                    i ->
                        List.of(
                            Literal.of(i),
                            Literal.of(keys.get(i)),
                            Literal.of(samples.get(i).label())))
                .toList()),
        Exprs.equal(label, element.label()));
    child.setOrder(RowOrder.by(position));
    // Only the few that are picked need their properties, which are fetched afterwards.
    child.moveTo(new EntryShape(Scalar.ofString(key, true), element.with(null)));
    Reductions.begin(child);
    Reductions.collect(child, Container.ORDERED_MAP);
  }

  private ElementShape candidates(Pipeline child) {
    List<String> labels = samples.stream().map(Sample::label).distinct().toList();
    Direction direction = samples.get(0).direction();
    SourceSteps.elements(child, samples.get(0).source());
    if (direction == null) {
      child.filter(Exprs.inTexts(ElementShape.require(child.current()).label(), labels));
    } else {
      HopSteps.fromVertex(
          child,
          new VertexStep<>(
              EmptyTraversal.instance(), Edge.class, direction, labels.toArray(String[]::new)));
    }
    return ElementShape.require(child.current());
  }

  private static @Nullable Sample sample(Traversal<?, ?> child) {
    List<Step<?, ?>> steps =
        Steps.of(child).stream().filter(step -> !Steps.changesNothing(step)).toList();
    if (steps.size() < 2
        || !steps.stream().skip(2).allMatch(LabelSamples::keepsTheFirst)
        || !(steps.get(0) instanceof GraphStep<?, ?> source)
        || source.getIds() == null
        || source.getIds().length > 0) {
      return null;
    } else if (steps.get(1) instanceof VertexStep<?> hop) {
      String[] labels = hop.getEdgeLabels();
      return hop.returnsEdge() && labels.length == 1 && labels[0] != null
          ? new Sample(source, hop.getDirection(), labels[0])
          : null;
    } else if (steps.get(1) instanceof HasStep<?> has && has.getHasContainers().size() == 1) {
      HasContainer test = has.getHasContainers().get(0);
      return T.label.getAccessor().equals(test.getKey())
              && test.getPredicate() != null
              && test.getBiPredicate() == Compare.eq
              && test.getValue() instanceof String label
          ? new Sample(source, null, label)
          : null;
    }
    return null;
  }

  private static boolean keepsTheFirst(Step<?, ?> step) {
    return step instanceof RangeGlobalStep<?> range
        && range.getLowRange() == 0
        && range.getHighRange() != 0;
  }
}
