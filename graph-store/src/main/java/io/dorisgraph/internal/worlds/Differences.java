package io.dorisgraph.internal.worlds;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Exprs;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.Join;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Operator;
import io.dorisgraph.internal.sql.plan.Query;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.WorldEntry;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams what has become of the vertices or the edges of a world since an earlier state, by id.
 * Only the world's own rows and events are read, so the work follows the size of the change.
 */
public final class Differences extends AbstractIterator<Change> implements AutoCloseable {
  private static final Column IS_NEW = new Column("is_new", SqlType.INTEGER);

  private final Entity entity;
  private final boolean shared;
  private final Cursor cursor;
  private final Iterator<Row> rows;
  private @Nullable Row ahead;

  private Differences(Store store, World world, Entity entity, Relation before, Relation after) {
    List<Column> columns =
        Stream.concat(entity.fields().stream().map(Scan::column), Stream.of(IS_NEW)).toList();
    Relation both =
        new Union(
            List.of(
                new Extend(before, IS_NEW, Literal.of(0)), new Extend(after, IS_NEW, Literal.ONE)),
            columns);
    Query query = new Query(both, columns, List.of(SortKey.ascending(Scan.column(Field.ID))));

    this.entity = entity;
    this.shared = store.hasOtherWriters();
    this.cursor = store.reads().open(world, wherever -> query);
    this.rows = cursor.rows();
    this.ahead = Iterators.getNext(rows, null);
  }

  public static Differences since(Store store, WorldAt then, Entity entity) {
    Scan own = Scan.of(entity, World.root(then.name()), entity.fields());
    return new Differences(
        store,
        store.worlds().resolve(then),
        entity,
        own.in(World.of(List.of(then)), Scan.Source.REPLACED),
        own.where(
            Exprs.test(Operator.GREATER, Scan.column(Field.COMMIT), Literal.of(then.commit()))));
  }

  /**
   * What makes one state into another, where both are of the past. They may be of a world and its
   * fork, and in either order.
   */
  public static Differences between(Store store, WorldAt from, WorldAt to, Entity entity) {
    World before = store.worlds().resolve(from);
    World after = store.worlds().resolve(to);
    Column id = new Column("differing_id", SqlType.TEXT);
    Column commit = new Column("differing_commit", SqlType.INTEGER);
    List<Relation> touched = new ArrayList<>();
    for (WorldAt own :
        Sets.symmetricDifference(Set.copyOf(before.lineage()), Set.copyOf(after.lineage()))) {
      long shared = Math.min(commitOf(own.name(), before), commitOf(own.name(), after));
      Scan ids = Scan.of(entity, World.root(own.name()), Map.of(id, Field.ID));
      touched.add(
          ids.in(ids.world(), Scan.Source.TOUCHED)
              .plus(commit, Field.COMMIT)
              .where(Exprs.test(Operator.GREATER, commit, Literal.of(shared))));
      touched.add(ids.in(World.of(List.of(own)), Scan.Source.REPLACED));
    }
    Function<World, Relation> rows =
        world -> {
          Scan all = Scan.of(entity, world, entity.fields());
          return touched.isEmpty()
              ? all.where(Literal.FALSE)
              : new Join(
                  Join.Type.SEMI,
                  all,
                  new Union(touched, List.of(id)),
                  Exprs.equal(Scan.column(Field.ID), id));
        };
    Differences differences =
        new Differences(store, after, entity, rows.apply(before), rows.apply(after));
    if (!store.worlds().canRead(from)
        || !store.worlds().stillHolds(before)
        || !store.worlds().stillHolds(after)) {
      differences.close();
      throw new DorisGraphException(
          ErrorCode.WRITE_CONFLICT,
          "the world %s has just been purged or detached; try again"
              .formatted(Texts.quote(to.name())));
    }
    return differences;
  }

  /** As of which commit a lineage has a world, or -1 if it has none of its rows. */
  private static long commitOf(String name, World world) {
    return world.lineage().stream()
        .filter(each -> each.name().equals(name))
        .mapToLong(WorldAt::commit)
        .findFirst()
        .orElse(-1);
  }

  /** What a merge of the fork would bring. With shared writers this reads all of the fork. */
  public static Differences sinceMergeBase(Store store, WorldEntry fork, Entity entity) {
    if (!store.hasOtherWriters()) {
      return since(store, new WorldAt(fork.name(), fork.mergeBase()), entity);
    }
    World world = World.root(fork.name());
    return new Differences(
        store,
        world,
        entity,
        Scan.of(entity, World.root(Worlds.frozenBase(fork)), entity.fields()),
        Scan.of(entity, world, entity.fields()));
  }

  @Override
  protected @Nullable Change computeNext() {
    while (ahead != null) {
      String id = ahead.text(Scan.column(Field.ID));
      @Nullable ElementRow[] versions = new ElementRow[2];
      while (ahead != null && ahead.text(Scan.column(Field.ID)).equals(id)) {
        Row row = ahead;
        versions[(int) row.integer(IS_NEW)] =
            ElementRow.read(entity, field -> row.get(Scan.column(field)), shared);
        ahead = Iterators.getNext(rows, null);
      }
      if (!ElementRow.areAlike(versions[0], versions[1])) {
        return new Change(entity, id, versions[0], versions[1], Author.UNKNOWN);
      }
    }
    return endOfData();
  }

  @Override
  public void close() {
    cursor.close();
  }
}
