package io.dorisgraph.internal.process.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import io.dorisgraph.internal.process.shape.CollectionShape;
import io.dorisgraph.internal.process.shape.ConstantShape;
import io.dorisgraph.internal.process.shape.Container;
import io.dorisgraph.internal.process.shape.Members;
import io.dorisgraph.internal.process.shape.Part;
import io.dorisgraph.internal.process.shape.Scalar;
import io.dorisgraph.internal.process.shape.Shape;
import io.dorisgraph.internal.process.shape.Unifier;
import io.dorisgraph.internal.process.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Constants;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Window;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a traverser of each member of something. */
public final class Unfolding {
  private static final int MAX_CONSTANTS = 1_000;

  private Unfolding() {}

  /** Moves to each member of a collection. */
  public static void members(Pipeline pipeline, CollectionShape collection) {
    pipeline.detach();
    Members members = collection.members().renamed(pipeline.columns());
    if (collection.container() == Container.BULK_SET && !members.order().isEmpty()) {
      members = equalsTogether(pipeline, members);
    }
    pipeline.join(Join.Type.INNER, members.rows(), belongs(members, collection));
    pipeline.multiplyBulk(members.bulk());
    pipeline.setOrder(pipeline.order().within(collection.key(), RowOrder.by(members.order())));
    pipeline.moveTo(members.shape());
  }

  /**
   * Moves to each part that is present. If there are several, the pipeline must not be attached.
   *
   * @param ordered whether Gremlin promises their order
   */
  public static void parts(Pipeline pipeline, List<Part> parts, boolean ordered) {
    Part part = parts.isEmpty() ? new Part(Scalar.NULL, Literal.FALSE) : parts.get(0);
    if (parts.size() > 1) {
      Column choice = pipeline.columns().next("choice", SqlType.INTEGER);
      pipeline.join(
          Join.Type.INNER,
          new Constants(
              List.of(choice),
              IntStream.range(0, parts.size()).mapToObj(i -> List.of(Literal.of(i))).toList()),
          Literal.TRUE);
      part =
          Choices.firstPresent(
              pipeline,
              IntStream.range(0, parts.size())
                  .mapToObj(
                      i ->
                          new Part(
                              parts.get(i).shape(),
                              Exprs.and(
                                  Exprs.equal(choice, Literal.of(i)), parts.get(i).present())))
                  .toList());
      if (ordered || !pipeline.isMainLine() || !pipeline.order().isEmpty()) {
        pipeline.setOrder(
            pipeline
                .order()
                .within(
                    pipeline.current().key(),
                    ordered ? RowOrder.by(choice) : RowOrder.looselyBy(Stream.of(choice))));
      }
    }
    pipeline.filter(part.present());
    pipeline.moveTo(part.shape());
  }

  /** Moves to each of some objects that the traversal spells out. */
  public static void constants(Pipeline pipeline, List<?> objects) {
    if (objects.size() > MAX_CONSTANTS) {
      throw new Unsupported("it has more than " + MAX_CONSTANTS + " constants");
    } else if (objects.size() <= 1) {
      parts(
          pipeline,
          objects.stream().map(object -> Part.of(ConstantShape.of(object))).toList(),
          true);
      return;
    }
    pipeline.detach();
    Column position = pipeline.columns().next("position", SqlType.INTEGER);
    Map<Column, List<@Nullable Expr>> table = new LinkedHashMap<>();
    table.put(
        position,
        IntStream.range(0, objects.size()).<@Nullable Expr>mapToObj(Literal::of).toList());
    Unifier unifier =
        new Unifier(
            values -> {
              Expr first = requireNonNull(values.get(0));
              if (values.stream().allMatch(first::equals)) {
                return first;
              }
              Column column = pipeline.columns().next(Pipeline.stem(first.type()), first.type());
              table.put(column, values);
              return column;
            });
    Shape shape =
        objects.stream().allMatch(object -> Scalar.of(object).isPresent())
            ? unifier.shapes(objects.stream().<@Nullable Shape>map(ConstantShape::of).toList())
            : new ConstantShape(objects, position);
    List<List<Literal>> rows =
        IntStream.range(0, objects.size())
            .mapToObj(
                i ->
                    table.values().stream()
                        .map(values -> (Literal) requireNonNull(values.get(i)))
                        .toList())
            .toList();
    pipeline.join(Join.Type.INNER, new Constants(List.copyOf(table.keySet()), rows), Literal.TRUE);
    pipeline.setOrder(
        pipeline.order().within(pipeline.trail().here().shape().key(), RowOrder.by(position)));
    pipeline.moveTo(shape);
  }

  /** A bulk set holds all copies of an object at the place of the first. */
  private static Members equalsTogether(Pipeline owner, Members members) {
    Pipeline rows = Packing.over(owner, members);
    rows.scope = members.owner();
    Column place = Packing.number(rows, members);
    List<Column> object = Reductions.groupKeys(rows, members.shape());
    Column first = owner.columns().next("place", SqlType.INTEGER);
    return new Members(
        new Window(
            rows.relation(),
            first,
            Exprs.apply(Operator.MIN, place),
            object,
            List.of(SortKey.ascending(place))),
        members.owner(),
        members.shape(),
        members.bulk(),
        List.of(SortKey.ascending(first)));
  }

  /** The condition that a row of the members belongs to the collection. */
  static Expr belongs(Members members, CollectionShape collection) {
    return Exprs.and(
        Streams.zip(members.owner().stream(), collection.owner().stream(), Exprs::same).toList());
  }
}
