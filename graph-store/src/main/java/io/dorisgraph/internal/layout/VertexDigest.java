package io.dorisgraph.internal.layout;

import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.util.function.Function;
import java.util.stream.Stream;

/** A number that changes with what a vertex's row holds, whichever program has written it. */
public final class VertexDigest {
  private VertexDigest() {}

  /**
   * SQL for it.
   *
   * @param fields gives the SQL that outputs a field of the row
   * @param other a further text that it is to cover
   */
  public static String sql(GraphDialect dialect, Function<Field, String> fields, String other) {
    Stream<String> contents = Entity.VERTEX.contents().stream().map(fields);
    return dialect.digest(
        dialect.concat(
            Stream.concat(contents, Stream.of(other))
                .flatMap(text -> Stream.of("COALESCE(" + text + ", '')", "'|'"))
                .toList()));
  }
}
