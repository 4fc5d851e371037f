package io.dorisgraph.internal.process.shape;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.structure.ElementBatch;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;

/** A path. It has columns for the longest that any traverser can have. */
public record PathShape(List<Stop> stops) implements Shape {

  public List<Part> objects() {
    return Lists.transform(stops, Stop::part);
  }

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new PathShape(stops.stream().map(stop -> stop.map(parts, values)).toList());
  }

  /** With gaps in two places, equal paths could lie in different columns. */
  @Override
  public Stream<Expr> identity() {
    for (int i = 0; i < stops.size(); i++) {
      if (!stops.get(i).part().isCertain() && !stops.get(i).positions().equals(Set.of(i))) {
        throw new Unsupported("it compares paths that vary in length in two places");
      }
    }
    return stops.stream()
        .flatMap(
            stop ->
                Stream.concat(
                    stop.part().identity(),
                    stop.labels().keySet().stream()
                        .map(label -> Exprs.holds(stop.labelled(label).present()))));
  }

  @Override
  public Object read(Row row, ElementBatch elements) {
    var path = ImmutablePath.make();
    for (Stop stop : stops) {
      if (row.holds(stop.part().present())) {
        path = path.extend(stop.shape().read(row, elements), stop.readLabels(row));
      }
    }
    return path;
  }
}
