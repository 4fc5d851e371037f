package io.dorisgraph.internal.sql.rewrite;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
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
import io.dorisgraph.internal.sql.plan.TableRead;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.World;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spells out a world that has layers: each layer's rows, and the rows below that it does not hide.
 *
 * <pre>
 * Scan(world + layer)  ->  Union(Scan(world) without the layer's ids, the layer's live rows)
 * </pre>
 */
final class OverlayLayers implements Rule {
  private static final Column OWN_ID = new Column("own_id", SqlType.TEXT);
  private static final Column HIDDEN_ID = new Column("hidden_id", SqlType.TEXT);

  @Override
  public Relation apply(Relation node) {
    if (!(node instanceof Scan layered) || layered.world().layers().isEmpty()) {
      return node;
    }
    Scan scan = layered.plus(OWN_ID, Field.ID);
    Relation rows = scan.in(scan.world().under(List.of()), scan.source());
    for (World.Layer layer : scan.world().layers()) {
      if (layer instanceof World.InlineLayer inline) {
        rows = overlay(rows, scan, inline);
      } else if (layer instanceof World.StagedLayer staged) {
        rows = overlay(rows, scan, staged);
      }
    }
    return rows;
  }

  private static Relation overlay(Relation below, Scan scan, World.InlineLayer layer) {
    List<Change> changes =
        layer.changes().stream().filter(change -> change.entity() == scan.entity()).toList();
    Relation visible =
        below.where(Exprs.not(Exprs.inTexts(OWN_ID, Lists.transform(changes, Change::id))));
    List<List<Expr>> rows =
        changes.stream()
            .flatMap(change -> Stream.ofNullable(change.after()))
            .filter(row -> isSought(row, scan.seek()))
            .map(
                row ->
                    scan.fields().values().stream()
                        .<Expr>map(field -> new Literal(row.get(field), field.type()))
                        .toList())
            .toList();
    return rows.isEmpty()
        ? visible
        : new Union(List.of(visible, new Constants(scan.columns(), rows)), scan.columns());
  }

  private static boolean isSought(ElementRow row, TableRead.@Nullable Seek seek) {
    if (seek == null) {
      return true;
    }
    checkState(
        seek.values().stream().allMatch(Literal.class::isInstance),
        "A plan over layers has no parameters");
    return seek.values().contains(new Literal(row.get(seek.field()), SqlType.TEXT));
  }

  private static Relation overlay(Relation below, Scan scan, World.StagedLayer layer) {
    World stage = World.root(layer.stage());
    Scan hidden =
        new Scan(
            scan.entity(),
            stage,
            Scan.Source.STAGED_WITH_TOMBSTONES,
            ImmutableMap.of(HIDDEN_ID, Field.ID),
            null);
    Relation visible = new Join(Join.Type.ANTI, below, hidden, Exprs.equal(OWN_ID, HIDDEN_ID));
    return new Union(List.of(visible, scan.in(stage, Scan.Source.STAGED)), scan.columns());
  }
}
