package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.shape.Alternatives;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.value.Kind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;

/** {@code select} and {@code project}. A labelled object is still in the row, and costs nothing. */
final class SelectSteps {

  private SelectSteps() {}

  static void selectOne(Pipeline pipeline, SelectOneStep<?, ?> step) {
    Shape selected =
        Children.keep(
            pipeline,
            Scopes.find(
                pipeline, step, step.getPop(), Iterables.getOnlyElement(step.getScopeKeys())));
    if (!step.getLocalChildren().isEmpty()
        && Alternatives.of(selected).stream()
            .anyMatch(
                option ->
                    option.shape() instanceof Scalar value && value.kinds().contains(Kind.NULL))) {
      // A null is selected as it is, whatever the by().
      selected = Assumptions.notNull(pipeline, Scalar.require(selected));
    }
    pipeline.moveTo(
        Children.keep(
            pipeline,
            Children.firstOn(
                pipeline, Part.of(selected), Children.at(step.getLocalChildren(), 0))));
  }

  static void selectMany(Pipeline pipeline, SelectStep<?, ?> step) {
    List<String> keys = step.getSelectKeys();
    if (Set.copyOf(step.getScopeKeys().stream().map(String::valueOf).toList()).size()
        < keys.size()) {
      throw new Unsupported("it selects a key twice");
    }
    ImmutableMap.Builder<String, Part> members = ImmutableMap.builder();
    for (int i = 0; i < keys.size(); i++) {
      Shape selected =
          Children.keep(pipeline, Scopes.find(pipeline, step, step.getPop(), keys.get(i)));
      Part member =
          Children.firstOn(pipeline, Part.of(selected), Children.at(step.getLocalChildren(), i));
      members.put(keys.get(i), Part.of(Children.keep(pipeline, member)));
    }
    pipeline.moveTo(new MapShape(members.buildOrThrow()));
  }

  static void project(Pipeline pipeline, ProjectStep<?, ?> step) {
    List<String> keys = step.getProjectKeys();
    if (keys.stream().anyMatch(Objects::isNull)) {
      throw new Unsupported("its key is null");
    }
    Optional<LabelSamples> samples = LabelSamples.of(step);
    if (samples.isPresent()) {
      Part map = Children.firstOn(pipeline, pipeline.current(), samples.get()::compile);
      pipeline.moveTo(Children.keep(pipeline, map));
      return;
    }
    pipeline.moveTo(
        new MapShape(
            Maps.toMap(
                keys,
                key ->
                    Children.first(
                        pipeline, Children.at(step.getLocalChildren(), keys.indexOf(key))))));
  }
}
