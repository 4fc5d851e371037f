package io.dorisgraph.internal.process.compile;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.process.pipeline.Assumptions;
import io.dorisgraph.internal.process.pipeline.Choices;
import io.dorisgraph.internal.process.pipeline.Pipeline;
import io.dorisgraph.internal.process.pipeline.Unfolding;
import io.dorisgraph.internal.process.scalar.Pairs;
import io.dorisgraph.internal.process.shape.Alternatives;
import io.dorisgraph.internal.process.shape.CollectionShape;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.ElementShape;
import io.dorisgraph.internal.process.shape.EntryShape;
import io.dorisgraph.internal.process.shape.ListShape;
import io.dorisgraph.internal.process.shape.MapShape;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.PropertyMapShape;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.value.Kind;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.jspecify.annotations.Nullable;

/** Looks for a key where Gremlin does: in the current map, the side effects, and then the path. */
final class Scopes {
  private static final ImmutableSet<Kind> NO_MAPS =
      Sets.immutableEnumSet(EnumSet.complementOf(EnumSet.of(Kind.MAP, Kind.JSON)));

  private Scopes() {}

  static Part find(Pipeline pipeline, Step<?, ?> step, Pop pop, @Nullable String key) {
    if (key == null) {
      throw new Unsupported("its key is null");
    }
    List<Part> places = new ArrayList<>();
    for (Part option : Alternatives.of(pipeline.trail().here().shape())) {
      Part member = inMap(pipeline, option.shape(), key).orElse(null);
      if (member == null) {
        continue;
      }
      Expr present = Exprs.and(option.present(), member.present());
      // A group seldom has a key that is also a label, and allowing for that would blur the shape.
      if (option.shape() instanceof CollectionShape
          && pipeline.trail().bindings().containsKey(key)) {
        Assumptions.assume(pipeline, Exprs.fails(present));
      } else {
        places.add(new Part(member.shape(), present));
      }
    }
    if (places.stream().noneMatch(Part::isCertain)) {
      places.add(
          SideEffectSteps.read(pipeline, step, key)
              .map(Part::of)
              .orElseGet(() -> onPath(pipeline, pop, key)));
    }
    return Choices.firstPresent(pipeline, places);
  }

  /** For a step that fails if there is nothing under the key. */
  static Shape require(Pipeline pipeline, Step<?, ?> step, @Nullable String key) {
    Part found = find(pipeline, step, Pop.last, key);
    if (!found.isCertain()) {
      throw new Unsupported(
          "some traversers may lack the label " + Texts.quote(String.valueOf(key)));
    }
    return found.shape();
  }

  /** The member under the key, unless the object is plainly no map or has no such member. */
  static Optional<Part> inMap(Pipeline pipeline, Shape object, String key) {
    if (object instanceof MapShape map) {
      return Optional.ofNullable(map.members().get(key));
    } else if (object instanceof PropertyMapShape map) {
      return PropertyMapSteps.member(pipeline, map, key);
    } else if (object instanceof CollectionShape collection && collection.container().isMap()) {
      return Optional.of(
          Children.firstOn(
              pipeline,
              collection,
              entries -> {
                Unfolding.members(entries, collection);
                EntryShape entry = (EntryShape) entries.current();
                entries.filter(Pairs.areEqual(entry.name(), ConstantShape.of(key)));
                entries.moveTo(entry.value());
              }));
    } else if (object instanceof Scalar value) {
      Assumptions.narrow(pipeline, value, NO_MAPS);
    } else if (object instanceof ConstantShape constant
        && constant.objects().stream().anyMatch(Map.class::isInstance)) {
      throw new Unsupported("it looks into a constant map");
    }
    return Optional.empty();
  }

  private static Part onPath(Pipeline pipeline, Pop pop, String key) {
    Part last = pipeline.trail().bindings().getOrDefault(key, new Part(Scalar.NULL, Literal.FALSE));
    if (!pipeline.context().whole() && (pop != Pop.last || !last.isCertain())) {
      throw new Unsupported(
          "the label " + Texts.quote(key) + " may have been set by a step in the JVM");
    }
    List<Part> all =
        pipeline.trail().path().stream()
            .map(stop -> stop.labelled(key))
            .filter(part -> !part.present().equals(Literal.FALSE))
            .toList();
    if (pop == Pop.last || all.isEmpty() || (pop == Pop.mixed && all.size() == 1)) {
      return last;
    } else if (pop == Pop.first) {
      return Choices.firstPresent(pipeline, all);
    } else if (pop == Pop.mixed
        && (all.stream().filter(Part::isCertain).count() < 2
            || all.stream().anyMatch(part -> !(part.shape() instanceof ElementShape)))) {
      throw new Unsupported("it selects one object for some traversers and a list for others");
    }
    return last.with(new ListShape(all));
  }
}
