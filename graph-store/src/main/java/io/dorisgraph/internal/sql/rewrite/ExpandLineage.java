package io.dorisgraph.internal.sql.rewrite;

import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Columns;
import io.dorisgraph.internal.sql.plan.Expr;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.TableRead;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Spells out a fork, or a world of the past, in terms of stored rows.
 *
 * <pre>
 * Scan(W as of c)  ->  Union(rows of W up to c, before-images of W that were current at c)
 * Scan(F over W)   ->  Union(Scan(W as of the fork), rows of F), without W's ids that F has touched
 * </pre>
 *
 * A fork of the past hides what it has touched since, too: its before-images bring that back. A
 * look-up by keys in a fork has a flat shape, whose number of scans does not grow with the depth.
 */
final class ExpandLineage implements Rule {
  private static final Column COMMIT = new Column("stored_commit", SqlType.INTEGER);

  private final Columns columns = new Columns();

  @Override
  public Relation apply(Relation node) {
    if (!(node instanceof Scan scan)
        || scan.source() != Scan.Source.COMMITTED
        || scan.world().isPlain()) {
      return node;
    }
    return scan.seek() != null && scan.world().isFork()
        ? sought(scan)
        : visible(scan, scan.world().lineage());
  }

  /** What the lowest of these worlds and those above it store, as the highest sees it. */
  private Relation visible(Scan scan, List<WorldAt> worlds) {
    if (worlds.size() == 1) {
      List<Relation> parts = stored(scan, worlds.get(0));
      return parts.size() == 1 ? parts.get(0) : new Union(parts, scan.columns());
    }
    List<WorldAt> forks = worlds.subList(1, worlds.size());
    Column inheritedId = columns.next("inherited_id", SqlType.TEXT);
    Scan inherited = scan.plus(inheritedId, Field.ID);
    List<Relation> parts = new ArrayList<>(stored(inherited, worlds.get(0)));
    parts.add(new Extend(visible(scan, forks), inheritedId, Literal.nullOf(SqlType.TEXT)));

    Column touchedId = columns.next("touched_id", SqlType.TEXT);
    return new Join(
        Join.Type.ANTI,
        new Union(parts, inherited.columns()),
        touched(scan, forks, touchedId),
        Exprs.equal(inheritedId, touchedId));
  }

  /**
   * A look-up costs by the scan, and an index finds the rows of all worlds anyway. So it reads them
   * at once, and drops each that a later world of the lineage has touched.
   */
  private Relation sought(Scan scan) {
    List<WorldAt> lineage = scan.world().lineage();
    Column id = columns.next("stored_id", SqlType.TEXT);
    Column world = columns.next("stored_in", SqlType.TEXT);
    Scan all = scan.plus(id, Field.ID).plus(world, Field.WORLD);
    Relation rows =
        all.in(scan.world(), Scan.Source.STORED)
            .plus(COMMIT, Field.COMMIT)
            .where(
                Exprs.test(
                    Operator.LESS_OR_EQUAL, COMMIT, byWorld(world, lineage, WorldAt::commit)));
    Column touchedId = columns.next("touched_id", SqlType.TEXT);
    Column touchedIn = columns.next("touched_in", SqlType.TEXT);
    return new Join(
        Join.Type.ANTI,
        new Union(List.of(rows, all.in(scan.world(), Scan.Source.REPLACED)), all.columns()),
        touched(scan, lineage.subList(1, lineage.size()), touchedId).plus(touchedIn, Field.WORLD),
        Exprs.and(
            Exprs.equal(id, touchedId),
            Exprs.test(
                Operator.GREATER,
                byWorld(touchedIn, lineage, lineage::indexOf),
                byWorld(world, lineage, lineage::indexOf))));
  }

  private static Scan touched(Scan scan, List<WorldAt> forks, Column id) {
    TableRead.Seek seek = scan.seek();
    return new Scan(
        scan.entity(),
        World.of(forks),
        Scan.Source.TOUCHED,
        ImmutableMap.of(id, Field.ID),
        seek != null && seek.field() == Field.ID ? seek : null);
  }

  /** Takes a column that names one of the worlds. */
  private static Expr byWorld(Column name, List<WorldAt> worlds, ToLongFunction<WorldAt> number) {
    Expr first = Literal.of(number.applyAsLong(worlds.get(0)));
    return worlds.size() == 1
        ? first
        : Exprs.choose(
            Exprs.inTexts(name, List.of(worlds.get(0).name())),
            first,
            byWorld(name, worlds.subList(1, worlds.size()), number));
  }

  private static List<Relation> stored(Scan scan, WorldAt world) {
    Scan own = scan.in(World.root(world.name()), Scan.Source.COMMITTED);
    if (!world.isPast()) {
      return List.of(own);
    }
    return List.of(
        own.plus(COMMIT, Field.COMMIT)
            .where(Exprs.test(Operator.LESS_OR_EQUAL, COMMIT, Literal.of(world.commit()))),
        scan.in(World.of(List.of(world)), Scan.Source.REPLACED));
  }
}
