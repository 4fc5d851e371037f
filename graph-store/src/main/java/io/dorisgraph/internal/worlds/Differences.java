package io.dorisgraph.internal.worlds;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Extend;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Query;
import io.dorisgraph.internal.sql.plan.Relation;
import io.dorisgraph.internal.sql.plan.Scan;
import io.dorisgraph.internal.sql.plan.SortKey;
import io.dorisgraph.internal.sql.plan.Union;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.read.Reads;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams what has become of the vertices or the edges of a world since an earlier state, by id.
 * Only the world's own rows and events are read, so the work follows the size of the change.
 */
public final class Differences extends AbstractIterator<Change> implements AutoCloseable {
  private static final Column IS_NEW = new Column("is_new", SqlType.INTEGER);

  private final Entity entity;
  private final WriterPolicy writers;
  private final Cursor cursor;
  private final Iterator<Row> rows;
  private @Nullable Row ahead;

  Differences(
      Reads reads,
      WriterPolicy writers,
      World world,
      Entity entity,
      Relation before,
      Relation after) {
    List<Column> columns =
        Stream.concat(entity.fields().stream().map(Scan::column), Stream.of(IS_NEW)).toList();
    Relation both =
        new Union(
            List.of(
                new Extend(before, IS_NEW, Literal.of(0)), new Extend(after, IS_NEW, Literal.ONE)),
            columns);
    Query query = new Query(both, columns, List.of(SortKey.ascending(Scan.column(Field.ID))));

    this.entity = entity;
    this.writers = writers;
    this.cursor = reads.open(world, wherever -> query);
    this.rows = cursor.rows();
    this.ahead = Iterators.getNext(rows, null);
  }

  @Override
  protected @Nullable Change computeNext() {
    while (ahead != null) {
      String id = ahead.text(Scan.column(Field.ID));
      @Nullable ElementRow[] versions = new ElementRow[2];
      while (ahead != null && ahead.text(Scan.column(Field.ID)).equals(id)) {
        Row row = ahead;
        versions[(int) row.integer(IS_NEW)] =
            writers.element(entity, field -> row.get(Scan.column(field)));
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
