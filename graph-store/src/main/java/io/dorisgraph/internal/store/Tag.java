package io.dorisgraph.internal.store;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of graph_tag. Of those with one world and name, the last counts.
 *
 * @param commit the one that wrote this row
 * @param target the commit that it names, or null if the row takes the tag away
 */
public record Tag(String world, String name, long commit, @Nullable Long target) {
  private static final Column WORLD = new Column("world_id", SqlType.TEXT);
  private static final Column NAME = new Column("tag_name", SqlType.TEXT);
  private static final Column COMMIT = new Column("commit_no", SqlType.INTEGER);
  private static final Column TARGET = new Column("tagged_commit_no", SqlType.INTEGER);

  static final ImmutableList<Column> COLUMNS = ImmutableList.of(WORLD, NAME, COMMIT, TARGET);

  static Tag read(Row row) {
    return new Tag(row.text(WORLD), row.text(NAME), row.integer(COMMIT), (Long) row.get(TARGET));
  }

  static Batch rows(List<Tag> tags) {
    return Batch.of("graph_tag", tags)
        .text(WORLD.name(), Tag::world)
        .text(NAME.name(), Tag::name)
        .column(COMMIT.name(), SqlType.INTEGER, Tag::commit)
        .column(TARGET.name(), SqlType.INTEGER, Tag::target)
        .build();
  }
}
