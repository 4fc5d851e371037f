package io.dorisgraph.internal.lowering.builder;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import io.dorisgraph.internal.lowering.shape.CollectionShape;
import io.dorisgraph.internal.lowering.shape.Container;
import io.dorisgraph.internal.lowering.shape.Members;
import io.dorisgraph.internal.lowering.shape.PackedShape;
import io.dorisgraph.internal.lowering.shape.Scalar;
import io.dorisgraph.internal.lowering.shape.Shape;
import io.dorisgraph.internal.lowering.shape.Unsupported;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Aggregate;
import io.dorisgraph.internal.sql.plan.Call;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Window;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Makes one text of the members of each collection, since a row has no room for more. */
public final class Packing {

  private Packing() {}

  /** A text that is the same for two lists just where they are equal. */
  public static Scalar fingerprint(RelationBuilder builder, CollectionShape list) {
    Members members = list.members().renamed(builder.columns());
    if (list.container() != Container.LIST || !members.bulk().equals(Literal.ONE)) {
      throw new Unsupported("it compares sets, maps, or lists in which a member may stand twice");
    }
    RelationBuilder rows = over(builder, members);
    Column place = number(rows, members);
    List<Expr> fields =
        Stream.concat(Stream.of(place), members.shape().identity()).map(rows::store).toList();
    return Scalar.ofString(
        join(builder, list, rows, members, new Call(Operator.PACK_IN_ORDER, SqlType.TEXT, fields)),
        false);
  }

  /** Takes the way to give a member all that it takes to read it. */
  static Shape pack(
      RelationBuilder builder,
      CollectionShape collection,
      BiFunction<RelationBuilder, Shape, Shape> complete) {
    Members members = collection.members().renamed(builder.columns());
    RelationBuilder rows = over(builder, members);
    Shape member = complete.apply(rows, members.shape());
    Column place = number(rows, members);
    List<Column> fields =
        Streams.concat(Stream.of(place), rows.bulk().columns(), member.columns())
            .distinct()
            .toList();
    Column packed =
        join(
            builder,
            collection,
            rows,
            members,
            new Call(Operator.PACK, SqlType.TEXT, List.<Expr>copyOf(fields)));
    return new PackedShape(collection.container(), packed, fields, place, member, rows.bulk());
  }

  /** The members as traversers. */
  static RelationBuilder over(RelationBuilder owner, Members members) {
    RelationBuilder rows = new RelationBuilder(owner.statement);
    rows.setRelation(members.rows(), members.bulk());
    rows.setOrder(RowOrder.by(members.order()));
    return rows;
  }

  /** Gives each member its place in its collection. */
  static Column number(RelationBuilder rows, Members members) {
    Column place = rows.columns().next("place", SqlType.INTEGER);
    List<SortKey> order = rows.order().then(RowOrder.looselyBy(members.shape().key())).keys();
    rows.setRelation(
        new Window(
            rows.relation(),
            place,
            new Call(Operator.ROW_NUMBER, SqlType.INTEGER),
            members.owner(),
            order),
        rows.bulk());
    return place;
  }

  private static Column join(
      RelationBuilder builder,
      CollectionShape collection,
      RelationBuilder rows,
      Members members,
      Call packing) {
    Column packed = builder.columns().next("packed", SqlType.TEXT);
    builder
        .host()
        .join(
            Join.Type.LOOKUP,
            new Aggregate(rows.relation(), members.owner(), ImmutableMap.of(packed, packing)),
            Unnesting.belongs(members, collection));
    return packed;
  }
}
