package io.dorisgraph.internal.sql.schema;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules for the names of worlds, and the worlds that exist only because they have rows. */
public final class WorldNames {
  /** The world that always exists. */
  public static final String DEFAULT = "main";

  /** Begins the world_id of rows that belong to no world, such as a copied fork's merge base. */
  public static final String RESERVED = "~";

  private static final Column WORLD = new Column("world_id", SqlType.TEXT);

  private WorldNames() {}

  /** The error for an unknown world, which suggests the most similar of the others. */
  public static DorisGraphException notFound(String name, List<String> others) {
    List<String> nearest = Texts.nearest(name, others);
    return new DorisGraphException(
        ErrorCode.WORLD_NOT_FOUND,
        "there is no world "
            + Texts.quote(name)
            + (nearest.isEmpty()
                ? "; dorisgraph.world.list names those that there are"
                : "; create it, or use one of " + Texts.quote(nearest)));
  }

  /** The worlds that have a vertex or an edge: all of them, or at most the one with this name. */
  public static List<String> withRows(Engine engine, Optional<String> name) {
    String clauses =
        name.map(one -> "WHERE world_id = " + engine.dialect().textLiteral(one) + " LIMIT 1")
            .orElse("GROUP BY world_id");
    return Stream.of(Entity.values())
        .flatMap(
            entity ->
                engine
                    .query("SELECT world_id FROM " + entity.table() + " " + clauses, List.of(WORLD))
                    .toList()
                    .stream())
        .map(row -> row.text(WORLD))
        .filter(world -> !world.startsWith(RESERVED))
        .toList();
  }
}
