package io.dorisgraph.internal.store;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.engine.Cursor;
import io.dorisgraph.internal.plan.Expr;
import io.dorisgraph.internal.plan.Exprs;
import io.dorisgraph.internal.plan.Literal;
import io.dorisgraph.internal.plan.Operator;
import io.dorisgraph.internal.plan.Query;
import io.dorisgraph.internal.plan.Scan;
import io.dorisgraph.internal.plan.SortKey;
import io.dorisgraph.internal.plan.World;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The few reads of whole elements that need no compiler. */
public final class ElementReader {
  private static final int IDS_PER_STATEMENT = 2_000;

  private final Reads reads;
  private final WorldCatalog worlds;
  private final boolean shared;

  ElementReader(Reads reads, WorldCatalog worlds, boolean shared) {
    this.reads = reads;
    this.worlds = worlds;
    this.shared = shared;
  }

  World present(String name) {
    return worlds.present(name);
  }

  public ElementCursor all(World world, Entity entity) {
    return open(world, entity, Literal.TRUE);
  }

  /** All of them, sorted by the UTF-8 bytes of these fields. */
  public ElementCursor sorted(World world, Entity entity, List<Field> order) {
    return open(
        world,
        entity,
        Literal.TRUE,
        Lists.transform(order, field -> SortKey.ascending(Scan.column(field))));
  }

  /** The elements with one of the ids in a field, and one of the labels if any is given. */
  public ElementCursor matching(
      World world, Entity entity, Field field, Collection<String> ids, Set<String> labels) {
    Expr labelled =
        labels.isEmpty() ? Literal.TRUE : Exprs.inTexts(Scan.column(Field.LABEL), labels);
    return open(world, entity, Exprs.and(Exprs.inTexts(Scan.column(field), ids), labelled));
  }

  /** Those of the ids that exist, with their rows. */
  public Map<String, ElementRow> byIds(World world, Entity entity, Collection<String> ids) {
    Map<String, ElementRow> rows = new HashMap<>();
    forEach(world, entity, Field.ID, ids, row -> rows.put(row.id(), row));
    return rows;
  }

  public void forEach(
      World world,
      Entity entity,
      Field field,
      Collection<String> values,
      Consumer<ElementRow> action) {
    for (List<String> some : Iterables.partition(values, IDS_PER_STATEMENT)) {
      open(world, entity, Exprs.inTexts(Scan.column(field), some)).forEach(action);
    }
  }

  ElementCursor staged(String stage, Entity entity) {
    Scan scan =
        Scan.of(entity, World.root(stage), entity.fields())
            .in(World.root(stage), Scan.Source.STAGED);
    return new ElementCursor(
        reads.open(
            World.root(Store.DEFAULT_WORLD), any -> new Query(scan, scan.columns(), List.of())),
        entity,
        false);
  }

  /** Reads the rows that later commits than this one have written. */
  void forEachSince(World world, Entity entity, long commit, Consumer<ElementRow> action) {
    open(world, entity, Exprs.test(Operator.GREATER, Scan.column(Field.COMMIT), Literal.of(commit)))
        .forEach(action);
  }

  private ElementCursor open(World world, Entity entity, Expr condition) {
    return open(world, entity, condition, List.of());
  }

  private ElementCursor open(World world, Entity entity, Expr condition, List<SortKey> order) {
    Cursor cursor =
        reads.open(
            world,
            current -> {
              Scan scan = Scan.of(entity, current, entity.fields());
              return new Query(scan.where(condition), scan.columns(), order);
            });
    return new ElementCursor(cursor, entity, shared);
  }
}
