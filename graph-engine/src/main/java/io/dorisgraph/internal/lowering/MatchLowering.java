package io.dorisgraph.internal.lowering;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.RowSelection;
import io.dorisgraph.internal.lowering.shape.ConstantShape;
import io.dorisgraph.internal.lowering.shape.MapShape;
import io.dorisgraph.internal.lowering.shape.Part;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.plan.Node.Match.Pattern;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * {@code Match}, as its patterns one after another. One that closes a cycle is a join's condition.
 */
final class MatchLowering {
  private MatchLowering() {}

  static void match(RelationBuilder builder, Node.Match match) {
    if (builder.statement().keepsPaths() || !builder.context().whole()) {
      throw new Unsupported(
          "the path through its patterns is wanted, or its labels may have been set in the JVM");
    }
    Set<String> variables = Sets.union(match.starts(), match.ends());
    Map<String, Part> before = Maps.filterKeys(builder.traverser().bindings(), variables::contains);
    if (!before.values().stream().allMatch(Part::isCertain)) {
      throw new Unsupported("only some traversers have its labels");
    } else if (Collections.disjoint(before.keySet(), match.starts())
        && match.defaultStart() != null) {
      builder.label(match.defaultStart());
    }
    List<Pattern> patterns = new ArrayList<>(match.patterns());
    while (!patterns.isEmpty()) {
      Pattern next = next(patterns, builder.traverser().bindings().keySet());
      patterns.remove(next);
      follow(builder, next);
    }
    if (!match.distinctOn().isEmpty()) {
      RowSelection.distinct(
          builder, match.distinctOn().stream().map(name -> bound(builder, name)).toList(), match);
    }
    // TinkerPop's map is a hashed one.
    Map<String, Part> bindings = new HashMap<>();
    variables.forEach(name -> bindings.put(name, Part.of(bound(builder, name))));
    builder.moveTo(new MapShape(ImmutableMap.copyOf(bindings)));
  }

  /** What only filters goes first, so that fewer rows take the other hops. */
  private static Pattern next(List<Pattern> patterns, Set<String> bound) {
    return patterns.stream()
        .filter(pattern -> bound.containsAll(pattern.requires()))
        .min(
            Comparator.comparing(
                pattern -> pattern.end() != null && !bound.contains(pattern.end())))
        .orElseThrow(
            () -> new Unsupported("no order of its patterns binds each label before it is used"));
  }

  private static void follow(RelationBuilder builder, Pattern pattern) {
    // A pattern without a start would otherwise depend on which one ran before it.
    builder.moveTo(
        pattern.start() == null
            ? new ConstantShape(List.of(), Literal.of(0))
            : bound(builder, pattern.start()));
    builder.inPortions(() -> NodeLowering.lower(builder, pattern.plan()));
    String end = pattern.end();
    if (end != null && builder.traverser().bindings().containsKey(end)) {
      CompareLowering.requireEqual(builder, bound(builder, end));
    } else if (end != null) {
      builder.label(end);
    }
  }

  private static Shape bound(RelationBuilder builder, String name) {
    return Optional.ofNullable(builder.traverser().bindings().get(name))
        .filter(Part::isCertain)
        .map(Part::shape)
        .orElseThrow(
            () -> new Unsupported("some traversers may lack the label " + Texts.quote(name)));
  }
}
