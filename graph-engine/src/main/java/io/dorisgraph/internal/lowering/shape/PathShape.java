package io.dorisgraph.internal.lowering.shape;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;

/** A path. It has columns for the longest that any traverser can have. */
public record PathShape(List<PathEntry> entries) implements Shape {

  public List<Part> objects() {
    return Lists.transform(entries, PathEntry::part);
  }

  @Override
  public Shape map(UnaryOperator<Shape> parts, UnaryOperator<Expr> values) {
    return new PathShape(entries.stream().map(entry -> entry.map(parts, values)).toList());
  }

  /** With gaps in two places, equal paths could lie in different columns. */
  @Override
  public Stream<Expr> identity() {
    for (int i = 0; i < entries.size(); i++) {
      if (!entries.get(i).part().isCertain() && !entries.get(i).positions().equals(Set.of(i))) {
        throw new Unsupported("it compares paths that vary in length in two places");
      }
    }
    return entries.stream()
        .flatMap(
            entry ->
                Stream.concat(
                    entry.part().identity(),
                    entry.labels().keySet().stream()
                        .map(label -> Exprs.holds(entry.labelled(label).present()))));
  }

  @Override
  public Object read(Row row, ElementFactory elements) {
    var path = ImmutablePath.make();
    for (PathEntry entry : entries) {
      if (row.holds(entry.part().present())) {
        path = path.extend(entry.shape().read(row, elements), entry.readLabels(row));
      }
    }
    return path;
  }
}
