package io.dorisgraph.internal.lowering;

import com.google.common.collect.ImmutableSet;
import io.dorisgraph.internal.lowering.builder.Aggregations;
import io.dorisgraph.internal.lowering.builder.RelationBuilder;
import io.dorisgraph.internal.lowering.builder.RowOrder;
import io.dorisgraph.internal.lowering.builder.RowSelection;
import io.dorisgraph.internal.lowering.shape.Container;
import io.dorisgraph.internal.lowering.shape.ElementShape;
import io.dorisgraph.internal.lowering.shape.EntryShape;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.plan.Expression;
import io.dorisgraph.internal.plan.Node;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One element of each of many labels: a scan that keeps the first of each label, folded into a map.
 */
final class LabelSampleLowering {
  private LabelSampleLowering() {}

  static void project(RelationBuilder builder, Expression.LabelSamples samples) {
    builder.moveTo(
        builder.require(
            Subplans.firstOn(builder, builder.current(), child -> collect(child, samples))));
  }

  private static void collect(RelationBuilder child, Expression.LabelSamples samples) {
    ElementShape element = candidates(child, samples);
    child.setOrder(RowOrder.looselyBy(element.key()));
    RowSelection.distinct(child, List.of(Scalar.ofString(element.label(), true)), samples);

    Column position = child.columns().next("position", SqlType.INTEGER);
    Column key = child.columns().next("key", SqlType.TEXT);
    Column label = child.columns().next("wanted", SqlType.TEXT);
    List<List<Expr>> wanted =
        IntStream.range(0, samples.keys().size())
            .mapToObj(
                i ->
                    List.<Expr>of(
                        Literal.of(i),
                        Literal.of(samples.keys().get(i)),
                        Literal.of(samples.labels().get(i))))
            .toList();
    child.join(
        Join.Type.INNER,
        new Constants(List.of(position, key, label), wanted),
        Exprs.equal(label, element.label()));
    child.setOrder(RowOrder.by(position));
    // Only the few that are picked need their properties, which are fetched afterwards.
    child.moveTo(new EntryShape(Scalar.ofString(key, true), element.with(null)));
    Aggregations.begin(child);
    Aggregations.collect(child, Container.ORDERED_MAP);
  }

  private static ElementShape candidates(RelationBuilder child, Expression.LabelSamples samples) {
    Set<String> labels = ImmutableSet.copyOf(samples.labels());
    SourceLowering.scan(child, samples.scan());
    if (samples.direction() == null) {
      child.filter(Exprs.inTexts(ElementShape.require(child.current()).label(), labels));
    } else {
      ExpandLowering.expand(
          child, new Node.Expand(samples.direction(), labels, Set.of(), Entity.EDGE));
    }
    return ElementShape.require(child.current());
  }
}
